"""How a lock looks."""

from string import ascii_lowercase

from bot.i18n import Message, Plural, Text, joined, listed
from bot.puzzles.game import Review
from bot.puzzles.shift.rules import RESET, dial_of
from bot.services.play.position import Position
from bot.storage.tables.puzzles import StoredPuzzle
from bot.words.spelling import Spelling
from cogs.ui.games.view import GameView, SlashCommand
from cogs.ui.screen import PRIMARY, Button, button
from cogs.ui.text import linked

_BUTTONS_IN_A_ROW = 5
_LONGEST_DIAL_SHOWN = 100
_WORDS_LINKED = 4
_WORDS_SHOWN = 8


class ShiftView(GameView):
    icon = "🔐"
    command = SlashCommand("Play today's letter shift", "word", "The word to turn the lock to")
    help = Message(
        "A lock shows letters that aren't a word. Each move turns one letter one place up or "
        "down the alphabet. Reach any word.\nCBU → CAU → CAT is 2 moves. Looking around is free."
    )
    prompt = (
        Message("The word to turn the lock to"),
        # Translators: shown in an empty box, where the player types a word.
        Message("word"),
    )

    def headline(self, puzzle: StoredPuzzle, spelling: Spelling) -> str:
        return spelling.capitals(puzzle.start)

    def rules(self, puzzle: StoredPuzzle, spelling: Spelling) -> Text:
        dial = spelling.capitals(spelling.alphabet)
        ends = {"first": dial[0], "last": dial[-1]}
        sentences = [
            Message("Turn letters up or down the alphabet to reach any word."),
            Message("{last} and {first} are neighbours.", **ends)
            if puzzle.wrap
            else Message("{last} and {first} are not neighbours.", **ends),
        ]
        if spelling.alphabet != ascii_lowercase:
            more = " …" if len(dial) > _LONGEST_DIAL_SHOWN else ""
            letters = " ".join(dial[:_LONGEST_DIAL_SHOWN]) + more
            sentences.append(Message("The dial: {letters}", letters=letters))
        return joined(" ", sentences)

    def picture(self, position: Position) -> Text:
        context, letters = position.context, position.board.route[-1]
        dial = dial_of(context.puzzle.puzzle, context.lexicon)
        offsets = map(dial.offset, context.puzzle.start, letters)
        rows = (
            "".join(f" {letter or ' '}  " for letter in _turned(position, +1)),
            "".join(f"[{letter}] " for letter in context.lexicon.spelling.capitals(letters)),
            "".join(f" {letter or ' '}  " for letter in _turned(position, -1)),
            "".join(f"{offset:<+4}" if offset else " ·  " for offset in offsets),
        )
        cost = Plural(
            "Cost so far: **{count:,} move**",
            "Cost so far: **{count:,} moves**",
            position.status.moves,
        )
        return joined("\n", ("```", *(row.rstrip() for row in rows), "```", cost))

    def controls(self, position: Position) -> list[list[Button]]:
        context = position.context
        puzzle_id, capitals = context.puzzle.id, context.lexicon.spelling.capitals
        ups, downs = (
            [
                button(
                    f"{arrow} {capitals(letter or '')}".strip(),
                    "move",
                    puzzle_id,
                    f"{place}{sign}",
                    disabled=letter is None,
                )
                for place, letter in enumerate(_turned(position, places))
            ]
            for arrow, sign, places in (("▲", "+", 1), ("▼", "-", -1))
        )
        # Six dials don't fit in one of Discord's rows, so they stand three and three.
        width = len(ups) if len(ups) <= _BUTTONS_IN_A_ROW else len(ups) // 2
        untouched = position.board.route[-1] == context.puzzle.start
        return [
            *(row[at : at + width] for at in range(0, len(ups), width) for row in (ups, downs)),
            [
                button(Message("Type a word"), "type", puzzle_id, style=PRIMARY),
                button(Message("Reset"), "move", puzzle_id, RESET, disabled=untouched),
            ],
        ]

    def answer(self, solution: tuple[str, ...], spelling: Spelling) -> Text:
        return listed([spelling.capitals(word) for word in solution], _WORDS_SHOWN)

    def review(self, position: Position, found: Review) -> list[Text]:
        spelling = position.context.lexicon.spelling
        lines = [_remark(position)]
        if position.solution:
            nearest = Plural(
                "**Nearest, at {count:,} move:** {words}",
                "**Nearest, at {count:,} moves:** {words}",
                position.context.puzzle.par,
                words=self.answer(position.solution, spelling),
            )
            lines.append(nearest)
        for moves in sorted(set(found.near_misses.values())):
            words = tuple(word for word, cost in found.near_misses.items() if cost == moves)
            near_misses = Plural(
                "**Near misses, at {count} move:** {words}",
                "**Near misses, at {count} moves:** {words}",
                moves,
                words=self.answer(words, spelling),
            )
            lines.append(near_misses)
        return lines

    def reveal(
        self, puzzle: StoredPuzzle, solution: tuple[str, ...], ways: int, spelling: Spelling
    ) -> Text:
        words = listed([linked(word, spelling) for word in solution], _WORDS_LINKED)
        remark = (
            Message("The only word at par.")
            if ways == 1
            else Plural("{count:,} word was at par.", "{count:,} words were at par.", ways)
        )
        return joined("\n", (words, remark))


VIEW = ShiftView()


def _turned(position: Position, places: int) -> list[str | None]:
    context = position.context
    dial = dial_of(context.puzzle.puzzle, context.lexicon)
    return [dial.turned(letter, places) for letter in position.board.route[-1]]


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
