"""The child process of `Workers.in_process`: one pickled call in, one pickled outcome out."""

import os
import pickle
import sys

from bot.errors import OperatorError, Refusal

if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(2)  # Players come first, but on a busy machine it keeps two thirds of a share.
    work, arguments = pickle.load(sys.stdin.buffer)
    try:
        outcome = work(*arguments)
    except (Refusal, OperatorError) as refusal:
        outcome = refusal
    pickle.dump(outcome, sys.stdout.buffer)
