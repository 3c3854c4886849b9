"""Random weeks of commands and buttons, compared with a model: `python -m tests.weeks --seed 1`.

`model` is the manual's rules, and imports none of the bot's. `actions` does each step to both the
bot and the model. `comparisons` reads what the bot then shows.
"""
