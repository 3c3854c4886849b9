"""How near par a finish was, on share cards and recaps."""

# One over is green, as it is a good finish.
_MARKS = ("🎯", "🟢", "🔷")


def par_mark(over_par: int) -> str:
    return _MARKS[min(over_par, len(_MARKS) - 1)]
