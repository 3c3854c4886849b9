"""The child process of `Workers.in_process`: one pickled call in, one pickled outcome out."""

import pickle
import sys

from bot import interpreter
from bot.errors import OperatorError, Refusal

if __name__ == "__main__":
    interpreter.give_way()
    work, arguments = pickle.load(sys.stdin.buffer)
    try:
        outcome = work(*arguments)
    except (Refusal, OperatorError) as refusal:
        outcome = refusal
    pickle.dump(outcome, sys.stdout.buffer)
