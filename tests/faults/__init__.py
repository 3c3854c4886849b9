"""The fault run: `python -m tests.faults --seed 1 --servers 50 --faults 200`.

The seed chooses the faults, their targets and the players. The bot's puzzles and the timing of
the processes differ from run to run.
"""
