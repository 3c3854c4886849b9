import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from io import BytesIO
from itertools import combinations, pairwise

import pytest
from PIL import Image

from bot.core.results.names import Unnamed
from bot.i18n import ENGLISH
from cogs.pictures import route_map as pictures
from cogs.pictures.canvas import GOLD, MINT, MUTED, NIGHT, PANEL, WHITE, WIDTH
from cogs.pictures.route_map import can_draw
from cogs.pictures.route_map import layout as layouts
from cogs.pictures.route_map.routes import credit
from tests.cogs.pictures.crowds import crowd, route_map
from tests.cogs.pictures.pixels import Picture, check_map, has_rungs, link_width, shows_word

alt_text, as_text, draw, lay_out, Footer, drawn_name = (
    partial(each, language=ENGLISH)
    for each in (
        pictures.alt_text,
        pictures.as_text,
        pictures.draw,
        layouts.lay_out,
        pictures.picture.Footer,
        pictures.picture.drawn_name,
    )
)

PAR = "COLD CORD CARD WARD WARM"
OTHER_PAR = "COLD CORD WORD WARD WARM"
LONGER = "COLD BOLD BALD BARD WARD WARM"


def filler(count, letters=4):
    return [f"{number:0{letters}}" for number in range(count)]


def shuffled(seed, words, routes):
    chance = random.Random(seed)
    middles = [chance.sample(filler(words), chance.randint(2, words)) for _ in range(routes)]
    return route_map(3, *((" ".join(["COLD", *middle, "WARM"]),) for middle in middles))


CASES = {
    "one player": lambda: crowd(1, 1),
    "two players": lambda: crowd(2, 2),
    "a dozen": lambda: crowd(3, 12),
    "five hundred": lambda: crowd(5, 500),
    "short words": lambda: crowd(9, 200, length=3, par=4),
    "many par routes": lambda: crowd(11, 60, length=6, par=7),
    "wide words": lambda: route_map(
        2, *((f"MMMMMMMM WWWWWWW{letter} WWWWWWWW", 1, "W" * 32) for letter in "ABCDEFGH")
    ),
    "one move": lambda: route_map(1, ("CAT COT", 3), ("CAT CUT COT",)),
    "99 moves": lambda: route_map(4, (PAR,), (" ".join(["COLD", *filler(98), "WARM"]),)),
    "par 40": lambda: route_map(40, (" ".join(filler(41)), 1, "Ann")),
    "doubling back": lambda: route_map(4, ("COLD CORD COLD BOLD CORD CARD CORD WORD WORM WARM",)),
    "going in circles": lambda: route_map(
        4, (" ".join(["COLD", *random.Random(0).choices(filler(30), k=98), "WARM"]),)
    ),
    "different orders": lambda: shuffled(1, 5, 8),
    "long and in different orders": lambda: shuffled(2, 98, 30),
}


@cache
def case(name):
    made = CASES[name]()
    return made, lay_out(made)


def distance(point, box):
    x, y = point
    return (max(box[0] - x, 0, x - box[2]) ** 2 + max(box[1] - y, 0, y - box[3]) ** 2) ** 0.5


def check_clear(layout):
    for label in layout.labels:
        assert 0 < label.box[0] < label.box[2] < WIDTH
    for one, other in combinations([label.box for label in layout.labels], 2):
        assert max(one[0] - other[2], other[0] - one[2], one[1] - other[3], other[1] - one[3]) > 6
    for track in layout.tracks:
        middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(track.points)]
        for label in layout.labels:
            if label.stop not in (track.upper, track.lower):
                nearest = min(distance(point, label.box) for point in track.points + middles)
                assert nearest > track.thickness / 2 + 1


@pytest.mark.parametrize("name", CASES)
def test_words_touch_neither_each_other_nor_unrelated_links(name):
    check_clear(case(name)[1])


@pytest.mark.parametrize("name", CASES)
def test_the_picture_shows_every_word_and_link_and_is_bounded(name):
    made, layout = case(name)
    png = draw(made)
    check_map(Picture(png), layout)
    image = Image.open(BytesIO(png))
    assert image.width == 720
    assert image.height < 1900
    assert len(png) < 100_000
    assert len(alt_text(made)) <= 1000
    assert len(as_text(made)) <= 5


@pytest.mark.parametrize("name", [name for name in CASES if name != "going in circles"])
def test_the_map_holds_exactly_the_moves_of_the_routes_it_claims(name):
    _, layout = case(name)
    words = [word for label in layout.labels for word in label.stop]
    assert len(words) == len(set(words))
    moves = {move for label in layout.labels for move in pairwise(label.stop)}
    moves |= {(track.upper[-1], track.lower[0]) for track in layout.tracks if track.walked_down}
    moves |= {(track.lower[-1], track.upper[0]) for track in layout.tracks if track.walked_up}
    assert moves == {move for route in layout.routes for move in pairwise(route.words)}


@pytest.mark.parametrize("name", CASES)
def test_the_start_is_at_the_top_and_the_end_at_the_bottom(name):
    made, layout = case(name)
    words = made.routes[0].words
    assert (layout.labels[0].text, layout.labels[-1].text) == (words[0], words[-1])


def test_busier_links_are_thicker_and_only_par_links_are_marked():
    layout = lay_out(route_map(4, (PAR, 2), (LONGER, 7)))
    tracks = {(*track.upper, *track.lower): track for track in layout.tracks}
    quiet, busy, shared = tracks["COLD", "CORD"], tracks["COLD", "BOLD"], tracks["WARD", "WARM"]
    assert (quiet.players, busy.players, shared.players) == (2, 7, 9)
    assert quiet.thickness < busy.thickness < shared.thickness
    assert {link for link, track in tracks.items() if track.at_par} == set(pairwise(PAR.split()))


def test_busier_links_are_painted_thicker_and_par_links_have_rungs():
    made = route_map(
        2,
        ("CAT COT COG", 2),
        ("CAT CAG COG", 6),
        ("CAT BAT BAG BOG COG", 9),
        ("CAT BAT BOT BOG COG", 1),
    )
    picture, tracks = Picture(draw(made)), lay_out(made).tracks
    width = {f"{t.upper[0]} {t.lower[0]}": link_width(picture, t) for t in tracks}
    assert 0 < width["COT COG"] < width["CAG COG"] - 2
    assert 0 < width["BOT BOG"] < width["BAG BOG"] - 5
    runged = {(*track.upper, *track.lower) for track in tracks if has_rungs(picture, track)}
    assert runged == {("CAT", "COT"), ("COT", "COG"), ("CAT", "CAG"), ("CAG", "COG")}


def test_the_reader_of_pixels_tells_words_one_letter_apart():
    made = route_map(4, (PAR,), (LONGER,))
    picture, layout = Picture(draw(made)), lay_out(made)
    for label in layout.labels:
        assert not shows_word(picture, replace(label, text=label.text[:-1] + "O"), layout)


def test_the_heading_key_and_credits_are_lettered():
    picture = Picture(draw(route_map(4, (PAR, 1, "Ann"), (OTHER_PAR, 3), (LONGER, 2))))
    lettering = [
        ("Ladder #7", 16, WHITE, NIGHT),
        ("Par 4", 13, GOLD, NIGHT),
        ("6 players · 3 routes", 11, MUTED, NIGHT),
        ("thickest: 6 players", 10, MUTED, NIGHT),
        ("FOUND A PAR ROUTE NOBODY ELSE DID", 10, MINT, PANEL),
        ("Ann", 12, WHITE, PANEL),
        ("via CARD", 11, GOLD, PANEL),
    ]
    assert [each[0] for each in lettering if not picture.says(*each)] == []


def test_a_crowded_map_keeps_par_and_the_busiest_and_owns_up_to_the_rest():
    detours = [(f"COLD A{word} B{word} C{word} D{word} WARM", 2) for word in filler(40, 3)]
    made = route_map(4, *detours, (LONGER, 50), (PAR, 1, "Ann"))
    layout = lay_out(made)
    assert set(made.routes[-2:]) <= set(layout.routes)
    missing = 42 - len(layout.routes)
    assert Footer(made, layout).notes == [f"Not drawn: {missing} routes, by {2 * missing} players"]


def test_a_masked_word_leaves_no_trace():
    def hiding(word):
        made = route_map(4, (PAR.replace("CARD", word), 1, "Ann"), (OTHER_PAR, 2), masked=word)
        return draw(made), alt_text(made), as_text(made)

    assert hiding("CARD") == hiding("IIII") == hiding("山山山山")
    assert "••••" in hiding("CARD")[1]


def test_masked_ends_leave_no_trace():
    def hiding(start, end):
        made = route_map(2, (f"{start} COT {end}",), masked=f"{start} {end}")
        return draw(made), alt_text(made), as_text(made)

    assert hiding("CAT", "DOT") == hiding("CUT", "HOT")


def test_credit_names_the_word_that_sets_a_route_apart():
    made = route_map(4, (PAR, 1, "Ann"), (OTHER_PAR, 3))
    assert credit(made, made.routes[0]).via == ("CARD",)
    assert Footer(made, lay_out(made)).badges == {("CARD",): 1}


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Ζωή 🪜", "Ζωή"),
        ("𝓑𝓮𝓪", "Bea"),
        ("two\nlines\u202e", "two lines"),
        ("山田太郎x", "A member"),
        ("שלום", "A member"),
        ("", "A member"),
        (Unnamed.HIDDEN, "A hidden player"),
    ],
)
def test_names_lose_what_cannot_be_lettered(name, drawn):
    assert drawn_name(name) == drawn


@pytest.mark.parametrize("words", ["КОТ КИТ", "ΦΩΣ ΠΩΣ", "İŞĞ ẞÅŁ"])
def test_european_alphabets_are_drawn(words):
    assert can_draw(route_map(1, (words,)))
    assert draw(route_map(1, (words,))).startswith(b"\x89PNG")


@pytest.mark.parametrize("words", ["さくら まくら", "ספר כפר", "كتب كتم", "कमल कमर"])
def test_other_scripts_fall_back_to_text(words):
    made = route_map(1, (words,))
    assert not can_draw(made)
    assert as_text(made) == [f"1 player, at par: {words.replace(' ', ' → ')}"]


def test_no_routes_make_no_picture():
    assert (can_draw(route_map(4)), as_text(route_map(4))) == (False, [])
    assert "Nobody finished" in alt_text(route_map(4))


def test_the_text_form():
    assert as_text(route_map(4, (PAR, 1, "Ann"), (LONGER, 3))) == [
        "3 players, 1 over par: COLD → BOLD → BALD → BARD → WARD → WARM",
        "1 player, at par: COLD → CORD → CARD → WARD → WARM",
        "Alone on a par route: Ann",
    ]


def test_a_long_title_is_cut_to_fit():
    made = replace(route_map(4, (PAR,)), title="Long " * 300)
    assert can_draw(made) and draw(made)
    assert "COLD, CORD" in alt_text(made)


def test_threads_draw_the_same_bytes():
    maps = [case(name)[0] for name in ("two players", "a dozen")]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, maps * 4)) == [draw(made) for made in maps] * 4
