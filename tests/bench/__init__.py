"""Benchmarks, each beside a peer in the same run: `python -m tests.bench [ROW...]`.

A row is a function that returns Figures and notes. It fails outright on a wrong answer; a slow
figure is reported as a miss. docs/performance.md has the method and current figures.
"""
