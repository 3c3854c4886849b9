"""Where a picture's labels lie. Put `labels` in the place of `Canvas.png`."""

from itertools import combinations

from cogs.pictures.canvas import WIDTH, text_width

EDGE = 4
DATES = {day: f"2026-09-{day:02}" for day in range(1, 31)}


def box(at, text, size, _, align):
    width = text_width(text, size)
    left = at[0] - width * "lmr".index(align) / 2
    return text, left, left + width, at[1] - size / 2, at[1] + size / 2


def labels(canvas):
    return [box(*each) for each in canvas._texts]


def check_labels(pictures):
    faults = []
    for boxes in pictures:
        faults += [text for text, left, right, *_ in boxes if left < EDGE or right > WIDTH - EDGE]
        faults += [
            (a[0], b[0])
            for a, b in combinations(boxes, 2)
            if a[1] < b[2] + 2 and b[1] < a[2] + 2 and a[3] < b[4] and b[3] < a[4]
        ]
    assert not faults, faults
