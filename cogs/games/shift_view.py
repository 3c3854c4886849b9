"""How a lock looks."""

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
from cogs.framework.screens.screen import PRIMARY, SUCCESS, Button, button
from cogs.framework.screens.text import linked
from cogs.games.view import GameView, SlashCommand, move_button

_BUTTONS_IN_A_ROW = 5
_LONGEST_DIAL_SHOWN = 100
_WORDS_LINKED = 4
_WORDS_SHOWN = 8
_LEFT_TO_RIGHT = "\N{LEFT-TO-RIGHT MARK}"


class ShiftView(GameView):
    icon = "🔐"
    command = SlashCommand("Play today's letter shift", "word", "The word to turn the lock to")
    # Translators: make your own example, which ends on a common word of your language.
    help = Message(
        "A lock shows letters that aren't a word. Each move turns one letter one place up or "
        "down the alphabet. Reach any word.\nCBU → CAU → CAT is 2 moves. Looking around is free.\n"
        "Over par? **Try it** tells how many of your word's letters stand as in the closest "
        "par word. A word that you try and then better is a slip."
    )
    prompt = (
        # Translators: the label of a form's box. At most 45 characters.
        Message("The word to turn the lock to"),
        # Translators: shown in an empty box, where the player types a word.
        Message("word"),
    )

    def headline(self, puzzle: StoredPuzzle, spelling: Spelling) -> str:
        return spelling.capitals(puzzle.start)

    def rules(self, puzzle: StoredPuzzle, spelling: Spelling) -> Text:
        aim = Message("Turn letters up or down the alphabet to reach any word.")
        return joined(" ", (aim, *_about_the_dial(puzzle, spelling)))

    def guide(self, position: Position) -> Text:
        puzzle, spelling = position.context.puzzle, position.context.lexicon.spelling
        sentences = [
            Message("Spot a word with a letter from each column."),
            Message("Tap ▲ and ▼ to bring it into the [ ]. Each step is a move."),
        ]
        if len(puzzle.start) > _BUTTONS_IN_A_ROW:
            sentences.append(Message("The upper six buttons turn the three dials on the left."))
        if position.board.route[-1] != puzzle.start:
            sentences.append(Message("( ) marks where a dial began. Turning back is free."))
        return joined(" ", (*sentences, *_about_the_dial(puzzle, spelling)))

    def picture(self, position: Position) -> Text:
        cost = Plural(
            "Cost so far: **{count:,} move**",
            "Cost so far: **{count:,} moves**",
            position.status.moves,
        )
        offer = _offer_of_a_clue(position.context.puzzle) if _is_untried(position) else None
        return joined("\n", (_reels(position), cost, offer))

    def recall(self, position: Position) -> Text:
        return joined("\n", (_reels(position), *position.clues))

    def controls(self, position: Position) -> list[list[Button]]:
        puzzle, letters = position.context.puzzle, position.board.route[-1]
        ups, downs = (
            [_dial_button(position, place, places) for place in _left_to_right(letters)]
            for places in (1, -1)
        )
        # Six dials don't fit in one of Discord's rows, so they stand three and three.
        width = len(ups) if len(ups) <= _BUTTONS_IN_A_ROW else len(ups) // 2
        untouched = letters == puzzle.start
        where = (puzzle.id, position.board.turns, letters)
        # Translators: a button that submits the word on a lock's dials.
        try_it = button(Message("Try it"), "try", *where, disabled=untouched)
        return [
            *(row[at : at + width] for at in range(0, len(ups), width) for row in (ups, downs)),
            [
                try_it._replace(style=SUCCESS) if _is_untried(position) else try_it,
                button(Message("Type a word"), "type", puzzle.id, style=PRIMARY),
                move_button(Message("Reset"), position, RESET, disabled=untouched),
            ],
        ]

    def answer(self, solution: tuple[str, ...], words: OneLength) -> Text:
        return listed([words.true_capitals(word) for word in solution], _WORDS_SHOWN)

    def review(self, position: Position, found: Review) -> list[Text]:
        dictionary = position.context.lexicon.words
        lines = [_remark(position)]
        if position.solution:
            nearest = Plural(
                "**Nearest, at {count:,} move:** {words}",
                "**Nearest, at {count:,} moves:** {words}",
                position.context.puzzle.par,
                words=self.answer(position.solution, dictionary),
            )
            lines.append(nearest)
        for moves in sorted(set(found.near_misses.values())):
            words = tuple(word for word, cost in found.near_misses.items() if cost == moves)
            near_misses = Plural(
                "**Near misses, at {count} move:** {words}",
                "**Near misses, at {count} moves:** {words}",
                moves,
                words=self.answer(words, dictionary),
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


def _reels(position: Position) -> str:
    """Each reel's letters, with the dials in brackets and a turned dial's start in parentheses."""
    puzzle, lexicon = position.context.puzzle, position.context.lexicon
    letters = position.board.route[-1]
    wide = east_asian_width(letters[0]) == "W"
    blank, veil = ("\N{IDEOGRAPHIC SPACE}", "・") if wide else (" ", "·")
    mark = _LEFT_TO_RIGHT if _reads_leftwards(letters) else ""
    # A phone has room for 25 columns.
    gap = "" if wide or len(letters) > _BUTTONS_IN_A_ROW else " "
    lines = []
    for places, row in reels.rows(dial_of(puzzle.puzzle, lexicon), letters).items():
        # A lock is made with clean rows, but turning it can line up any word.
        veiled = reels.banned_places(lexicon, row) if places else set()
        shown = lexicon.spelling.capitals(row).replace(reels.OFF_THE_END, blank)
        cells = []
        for place in _left_to_right(letters):
            left, right = (
                "[]" if not places else "()" if row[place] == puzzle.start[place] else "  "
            )
            cells.append(f"{left}{mark}{veil if place in veiled else shown[place]}{mark}{right}")
        edge = f"▲{places}" if places > 0 else f"▼{-places}" if places else "  "
        lines.append(f"{mark}{gap.join(cells)}  {edge}".rstrip())
    return "\n".join(("```", *lines, "```"))


def _dial_button(position: Position, place: int, places: int) -> Button:
    context, letter = position.context, position.board.route[-1][place]
    target = dial_of(context.puzzle.puzzle, context.lexicon).turned(letter, places)
    arrow, sign = ("▲", "+") if places > 0 else ("▼", "-")
    label = f"{arrow} {context.lexicon.spelling.capitals(target or '')}".strip()
    return button(label, "dial", context.puzzle.id, f"{place}{sign}{letter}", disabled=not target)


def _is_untried(position: Position) -> bool:
    board = position.board
    return position.status.finished and not position.at_par and board.route[-1] not in board.played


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
