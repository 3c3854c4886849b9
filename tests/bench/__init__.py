"""Benchmarks, each beside a peer in the same run: `python -m tests.bench [ROW...]`.

A row is a function that returns Figures. It fails outright if ours and the peer disagree on an
answer; a slow figure is only reported. docs/performance.md has the method and current figures.
"""
