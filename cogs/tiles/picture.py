"""A tile's picture. Each has an edge that shows on Discord's light and dark themes alike."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFilter

from cogs.framework.screens.tiles import SLOT, Style
from cogs.pictures.canvas import GOLD, NIGHT, WHITE, font

_SIZE = 128
_OVERSAMPLING = 2
# Discord sets emojis edge to edge, so the gap between tiles is part of the picture.
_FACE = (5, 5, 123, 123)
_UNDERLINE = (28, 102, 100, 113)
_ROOM, _ROOM_ABOVE_UNDERLINE = (17, 111), (18, 94)
_LETTER_SIZES = (44, 40, 38)
# In bold, at the size of an emoji, the gaps of ß close and it reads as B. So it is tall and thin.
_SHARP_S_SIZES, _SHARP_S_THINNING = (54, 48), 3
_CLEAR = (128, 132, 142, 0)
_SLOT_EDGE = "#8a90a2"
_FACE_EDGE_AND_INK = {
    Style.PLAIN: (WHITE, "#a9b0c4", NIGHT),
    Style.MATCH: (GOLD, "#c98a00", NIGHT),
    Style.DIM: ("#636b84", "#636b84", "#eceef6"),
}


def draw(letter: str, style: Style) -> bytes:
    face, edge, ink = _FACE_EDGE_AND_INK[style]
    large = Image.new("RGBA", (_SIZE * _OVERSAMPLING,) * 2, _CLEAR)
    pen = ImageDraw.Draw(large)
    if letter == SLOT:
        pen.rounded_rectangle(_scaled(_FACE), 20 * _OVERSAMPLING, None, _SLOT_EDGE, 16)
    else:
        pen.rounded_rectangle(_scaled(_FACE), 20 * _OVERSAMPLING, face, edge, 10)
    if style is Style.MATCH:
        pen.rounded_rectangle(_scaled(_UNDERLINE), 5 * _OVERSAMPLING, ink)
    image = large.reduce(_OVERSAMPLING)
    if letter != SLOT:
        _letter(image, letter, ink, _ROOM_ABOVE_UNDERLINE if style is Style.MATCH else _ROOM)
    output = BytesIO()
    image.save(output, "PNG")
    return output.getvalue()


def _letter(image: Image.Image, letter: str, ink: str, room: tuple[int, int]) -> None:
    """Centred, and smaller if it needs room for an accent or a tail."""
    ceiling, floor = room
    sizes, thinning = (_SHARP_S_SIZES, _SHARP_S_THINNING) if letter == "ß" else (_LETTER_SIZES, 0)
    for size in sizes:
        _, top, _, bottom = font(size).getbbox(letter, anchor="ms")
        if bottom - top - 2 * thinning <= floor - ceiling:
            break
    baseline = (ceiling + floor - top - bottom) / 2
    shape = Image.new("L", image.size)
    ImageDraw.Draw(shape).text((_SIZE / 2, baseline), letter, 255, font(size), anchor="ms")
    if thinning:
        shape = shape.filter(ImageFilter.MinFilter(2 * thinning + 1))
    image.paste(ink, mask=shape)


def _scaled(box: tuple[int, ...]) -> list[int]:
    return [edge * _OVERSAMPLING for edge in box]
