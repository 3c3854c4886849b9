"""The child process of `Workers.in_process`: one pickled call in, one pickled outcome out."""

import pickle
import sys

from bot import interpreter
from bot.errors import OperatorError, Refusal

if __name__ == "__main__":
    # Players come first, but a moderator is waiting, so it keeps two thirds of a busy core's share.
    interpreter.give_way(2)
    work, arguments = pickle.load(sys.stdin.buffer)
    try:
        outcome = work(*arguments)
    except (Refusal, OperatorError) as refusal:
        outcome = refusal
    pickle.dump(outcome, sys.stdout.buffer)
