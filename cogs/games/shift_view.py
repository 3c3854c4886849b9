"""How a lock looks."""

from collections.abc import Iterator
from math import ceil
from string import ascii_lowercase
from unicodedata import bidirectional, east_asian_width

from bot.core.days.puzzles import StoredPuzzle
from bot.core.play.position import Position
from bot.i18n import Message, Plural, Text, joined, layout, listed
from bot.puzzles.game import Review
from bot.puzzles.shift import reels
from bot.puzzles.shift.dial import wraps
from bot.puzzles.shift.rules import RESET, dial_of
from bot.words.spelling import Spelling
from bot.words.wordlist import OneLength
from cogs.framework.screens.screen import SUCCESS, Button, button
from cogs.framework.screens.text import linked, move_count
from cogs.framework.screens.tiles import SLOT, Style, tiled, tiles
from cogs.games.view import GameView, SlashCommand, type_button

# Some phones wrap a fifth button, which would part the ▲ and ▼ of a dial.
_DIALS_IN_A_ROW = 4
_MOST_DIALS_SPACED = 5
_LONGEST_DIAL_SHOWN = 100
_WORDS_LINKED = 4
_WORDS_SHOWN = 8
_LEFT_TO_RIGHT = "\N{LEFT-TO-RIGHT MARK}"
_BRACKETS = {Style.MATCH: ("[", "]"), Style.PLAIN: ("(", ")"), Style.DIM: (" ", " ")}


class ShiftView(GameView):
    icon = "🔐"
    command = SlashCommand("Play today's Shift", "word", "The word to turn the lock to")
    # Translators: make your own example, which ends on a common word of your language.
    help = Message(
        "A lock shows letters that aren't a word. Each move turns one letter one place up or "
        "down the alphabet. Reach any word.\nCBU → CAU → CAT is 2 moves. Looking around is free."
    )
    prompt = (
        # Translators: the label of a form's box. At most 45 characters.
        Message("The word to turn the lock to"),
        # Translators: shown in an empty box, where the player types a word.
        Message("word"),
    )
    restart = RESET

    def headline(self, puzzle: StoredPuzzle, spelling: Spelling) -> Text:
        return tiles(spelling.capitals(puzzle.start))

    def rules(self, puzzle: StoredPuzzle, spelling: Spelling) -> Text:
        aim = Message("Turn letters up or down the alphabet to reach any word.")
        return joined(" ", (aim, *_about_the_dial(puzzle, spelling)))

    def guide(self, position: Position) -> Text:
        return Message(
            "Spell a word with one letter from each column. Each step up or down is a move."
        )

    def picture(self, position: Position) -> Text:
        letters, moves = position.board.route[-1], position.status.moves
        word = position.context.lexicon.spelling.capitals(letters)
        # A dial can be turned out of sight, so the word in hand is spelt out too.
        in_hand = tiled(tiles(word, Style.MATCH), text=f"**{word}**")
        cost = joined(" · ", (in_hand, move_count(moves)))
        in_tiles = joined("\n\n", (_reels_in_tiles(position), cost if moves else None))
        drawn = tiled(in_tiles, text=joined("\n", (_reels_in_text(position), cost)))
        offer = _offer_of_a_clue(position.context.puzzle) if _is_untried(position) else None
        return joined("\n", (drawn, _note_on_sharp_s(position), offer))

    def recall(self, position: Position) -> Text:
        return joined("\n", (_reels_in_text(position), *position.clues))

    def controls(self, position: Position) -> list[Button]:
        puzzle, letters = position.context.puzzle, position.board.route[-1]
        where = (puzzle.id, position.board.turns, letters)
        # Translators: a button that submits the word on a lock's dials.
        try_it = button(Message("Try it"), "try", *where, disabled=letters == puzzle.start)
        try_it = try_it._replace(style=SUCCESS) if _is_untried(position) else try_it
        return [type_button(position), try_it]

    def keys(self, position: Position) -> list[list[Button]]:
        dials = _left_to_right(position.board.route[-1])
        width = len(dials) if len(dials) <= _DIALS_IN_A_ROW else ceil(len(dials) / 2)
        return [
            [_dial_button(position, place, places) for place in dials[at : at + width]]
            for at in range(0, len(dials), width)
            for places in (1, -1)
        ]

    def answer(self, solution: tuple[str, ...], words: OneLength) -> Text:
        return listed([words.true_capitals(word) for word in solution], _WORDS_SHOWN)

    def answer_in_tiles(self, position: Position) -> Text:
        return _stacked(position.solution, position.context.lexicon.spelling, Style.MATCH)

    def review(self, position: Position, found: Review) -> list[Text]:
        lexicon, lines = position.context.lexicon, [_remark(position)]

        def shown(words: tuple[str, ...], style: Style) -> Text:
            below = layout("\n{words}", words=_stacked(words, lexicon.spelling, style))
            return tiled(below, text=self.answer(words, lexicon.words))

        if position.solution:
            nearest = Plural(
                "**Nearest, at {count:,} move:** {words}",
                "**Nearest, at {count:,} moves:** {words}",
                position.context.puzzle.par,
                words=shown(position.solution, Style.MATCH),
            )
            lines.append(nearest)
        for moves in sorted(set(found.near_misses.values())):
            words = tuple(word for word, cost in found.near_misses.items() if cost == moves)
            near_misses = Plural(
                "**Near misses, at {count} move:** {words}",
                "**Near misses, at {count} moves:** {words}",
                moves,
                words=shown(words, Style.PLAIN),
            )
            lines.append(near_misses)
        return lines

    def reveal(
        self, puzzle: StoredPuzzle, solution: tuple[str, ...], ways: int, words: OneLength
    ) -> Text:
        links = listed([linked(word, words) for word in solution], _WORDS_LINKED)
        remark = (
            Message("The only word at par.")
            if ways == 1
            else Plural("{count:,} word was at par.", "{count:,} words were at par.", ways)
        )
        return joined("\n", (links, remark))


VIEW = ShiftView()


def _left_to_right(letters: str) -> range:
    """The dials' places as they are drawn. Buttons and reels agree in Hebrew and Arabic too."""
    places = range(len(letters))
    return places[::-1] if _reads_leftwards(letters) else places


def _reads_leftwards(letters: str) -> bool:
    return bidirectional(letters[0]) in ("R", "AL")


def _stacked(words: tuple[str, ...], spelling: Spelling, style: Style) -> Text:
    lines = [tiles(spelling.capitals(word), style) for word in words[:_WORDS_SHOWN]]
    more = len(words) - len(lines)
    rest = Plural("and {count:,} more", "and {count:,} more", more) if more else None
    return joined("\n", (*lines, rest))


def _reels(position: Position) -> Iterator[tuple[int, str, list[Style]]]:
    """Each row's distance from the start, its letters and their styles. MATCH is in hand."""
    puzzle, lexicon = position.context.puzzle, position.context.lexicon
    dial = dial_of(puzzle.puzzle, lexicon)
    turned = [*map(dial.offset, puzzle.start, position.board.route[-1])]
    for places, row in reels.rows(dial, puzzle.start).items():
        # A generated lock has clean rows, but a stored one may have been made without that check.
        veiled = reels.banned_places(lexicon, row) if places else set()
        shown = "".join(SLOT if at in veiled else letter for at, letter in enumerate(row))
        unmarked = Style.DIM if places else Style.PLAIN
        styles = [Style.MATCH if each == places else unmarked for each in turned]
        yield places, lexicon.spelling.capitals(shown), styles


def _note_on_sharp_s(position: Position) -> Text | None:
    if "ß" not in position.context.lexicon.spelling.alphabet:
        return None
    shown = "".join(row for _, row, _ in _reels(position)) + position.board.route[-1]
    return layout("-# {note}", note=Message("ß is the sharp S, not B.")) if "ß" in shown else None


def _edge(places: int) -> str:
    return f"▲{places}" if places > 0 else f"▼{-places}" if places else ""


def _reels_in_tiles(position: Position) -> Text:
    rows = (
        joined(" ", (tiles(row.replace(reels.OFF_THE_END, SLOT), styles), _edge(places) or None))
        for places, row, styles in _reels(position)
    )
    return joined("\n", rows)


def _reels_in_text(position: Position) -> str:
    """The word in hand is in brackets, and a turned dial's start in parentheses."""
    letters = position.board.route[-1]
    wide = east_asian_width(letters[0]) == "W"
    blank, veil = ("\N{IDEOGRAPHIC SPACE}", "・") if wide else (" ", "·")
    mark = _LEFT_TO_RIGHT if _reads_leftwards(letters) else ""
    # A phone has room for 25 columns.
    gap = "" if wide or len(letters) > _MOST_DIALS_SPACED else " "
    lines = []
    for places, row, styles in _reels(position):
        shown = row.replace(reels.OFF_THE_END, blank).replace(SLOT, veil)
        cells = []
        for place in _left_to_right(letters):
            left, right = _BRACKETS[styles[place]]
            cells.append(f"{left}{mark}{shown[place]}{mark}{right}")
        lines.append(f"{mark}{gap.join(cells)}  {_edge(places)}".rstrip())
    return "\n".join(("```", *lines, "```"))


def _dial_button(position: Position, place: int, places: int) -> Button:
    """It has the dial's number, by which hints know it too."""
    context, letter = position.context, position.board.route[-1][place]
    target = dial_of(context.puzzle.puzzle, context.lexicon).turned(letter, places)
    arrow, sign = ("▲", "+") if places > 0 else ("▼", "-")
    move = f"{place}{sign}{letter}"
    return button(f"{place + 1} {arrow}", "dial", context.puzzle.id, move, disabled=not target)


def _is_untried(position: Position) -> bool:
    board, is_over_par = position.board, position.status.finished and not position.at_par
    return is_over_par and not position.sweep and board.route[-1] not in board.played


def _offer_of_a_clue(puzzle: StoredPuzzle) -> Text:
    offer = Message("**Try it** gives a clue, but is a slip if you then beat this word.")
    if puzzle.strict:
        offer = Message("**Try it** gives a clue, but adds a move if you then beat this word.")
    return layout("-# {offer}", offer=offer)


def _about_the_dial(puzzle: StoredPuzzle, spelling: Spelling) -> list[Text]:
    dial = spelling.capitals(spelling.alphabet)
    ends = {"first": dial[0], "last": dial[-1]}
    sentences: list[Text] = [
        Message("{last} and {first} are neighbours.", **ends)
        if wraps(puzzle.options)
        else Message("{last} and {first} are not neighbours.", **ends),
    ]
    if spelling.alphabet != ascii_lowercase:
        more = " …" if len(dial) > _LONGEST_DIAL_SHOWN else ""
        letters = " ".join(dial[:_LONGEST_DIAL_SHOWN]) + more
        sentences.append(Message("The dial: {letters}", letters=letters))
    return sentences


def _remark(position: Position) -> Text:
    if not position.status.finished:
        return Message("A tricky lock! Here's what was near.")
    context, moves = position.context, position.status.moves
    word = context.lexicon.spelling.capitals(position.board.route[-1])
    if position.at_par:
        return Plural(
            "Spot on! **{word}** took {count:,} move, at par.",
            "Spot on! **{word}** took {count:,} moves, at par.",
            moves,
            word=word,
        )
    return Plural(
        "Lock opened! **{word}** took {count:,} move, {over} over par.",
        "Lock opened! **{word}** took {count:,} moves, {over} over par.",
        moves,
        word=word,
        over=moves - context.puzzle.par,
    )
