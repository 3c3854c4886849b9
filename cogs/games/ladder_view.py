"""How a ladder looks."""

from collections.abc import Sequence
from itertools import zip_longest
from math import ceil
from operator import ne

from bot.core.days.puzzles import StoredPuzzle
from bot.core.play.position import Position
from bot.core.posting.recap import Outcome
from bot.i18n import Message, Plural, Text, joined, layout, styled
from bot.puzzles.game import Review, Route
from bot.puzzles.ladder import keyboard
from bot.puzzles.ladder.rules import ADD, RESTART, goal_of
from bot.words.spelling import Spelling
from bot.words.wordlist import OneLength
from cogs.framework.screens.screen import Button
from cogs.framework.screens.text import linked, puzzle_name
from cogs.framework.screens.tiles import SLOT, Style, rung, tiled, tiles
from cogs.games.view import (
    FULL_ROW,
    MOST_KEYS,
    GameView,
    Keypad,
    SlashCommand,
    keypad_button,
    move_button,
    type_button,
)
from cogs.pictures.route_map import RouteMap, TakenRoute

RULE = Message("Change one letter at a time. Every step must be a word.")
_LINES_SHOWN = 20
# More than this fit neither a phone nor, in long words, a message.
_ROWS_OF_TILES = 11
_LONGEST_LINKED = 1000
_LEFT_OUT = "⋮"
# Translators: heads the column of the player's own words.
_YOU = Message("You")


class LadderView(GameView):
    icon = "🪜"
    command = SlashCommand(
        "Play today's word ladder", "chain", "Your next word or words, such as: cord card ward"
    )
    # Translators: make your own example of common words in your language.
    help = Message(
        "Turn one word into another, changing one letter at a time. Every step must be a word.\n"
        "COLD → CORD → CARD → WARD → WARM is 4 moves.\n"
        "On your board, tap the letter to change and then its replacement, or type whole words."
    )
    prompt = (
        # Translators: the label of a form's box. At most 45 characters.
        Message("Your next word, or several"),
        # Translators: three common words of your language, each one letter from the last. At most
        # 100 characters.
        Message("cord card ward"),
    )
    restart = RESTART

    def headline(self, puzzle: StoredPuzzle, spelling: Spelling) -> Text:
        start, goal = spelling.capitals(puzzle.start), spelling.capitals(puzzle.goal or "")
        return joined(" → ", (tiles(start), tiles(goal, Style.MATCH)))

    def rules(self, puzzle: StoredPuzzle, spelling: Spelling) -> Text:
        return RULE

    def guide(self, position: Position) -> Text:
        return Message(
            "Change one letter at a time to reach {goal}. Type a word, or tap a letter.",
            goal=_goal(position),
        )

    def picture(self, position: Position) -> Text:
        words = [*map(position.context.lexicon.spelling.capitals, position.board.route)]
        goal, lines = _goal(position), shortened(_numbered(position.board.route, words))
        if not position.status.finished:
            lines += [f"`{len(words):2}` …", f"🎯 {goal}"]
        return tiled(ladder(words, goal, position.context.puzzle.par), text="\n".join(lines))

    def controls(self, position: Position) -> list[Button]:
        route = position.board.route
        if position.status.finished:
            return [move_button(Message("Try again"), position, RESTART)]
        undo = move_button(Message("Undo"), position, route[-1], disabled=len(route) == 1)
        return [type_button(position), undo]

    def keys(self, position: Position) -> list[list[Button]]:
        if position.status.finished:
            return []
        word = position.context.lexicon.spelling.capitals(position.board.route[-1])
        letters = [keypad_button(letter, position, f"{at}.0") for at, letter in enumerate(word)]
        half = len(letters) if len(letters) <= FULL_ROW else ceil(len(letters) / 2)
        return [letters[:half], letters[half:]]

    def keypad(self, position: Position, which: str) -> Keypad:
        """`which` is the place of the letter to change, a dot and a page of the keyboard."""
        place, page = map(int, which.split("."))
        lexicon, word = position.context.lexicon, position.board.route[-1]
        capitals, before, after = lexicon.spelling.capitals, word[:place], word[place + 1 :]
        letters = keyboard.letters(lexicon)
        size = MOST_KEYS if len(letters) <= MOST_KEYS else MOST_KEYS - 2  # Room for the arrows.
        pages = ceil(len(letters) / size)
        keys = [
            move_button(
                capitals(letter),
                position,
                ADD + before + letter + after,
                keypad=which,
                disabled=letter == word[place],
            )
            for letter in keyboard.in_order(letters[page * size :][:size], lexicon)
        ]
        if pages > 2:
            keys.append(keypad_button("◀", position, f"{place}.{(page - 1) % pages}"))
        if pages > 1:
            keys.append(keypad_button("▶", position, f"{place}.{(page + 1) % pages}"))
        gap = " ".join([*capitals(before), "\\_", *capitals(after)])
        goal = _goal(position)
        rows = (capitals(word), capitals(before) + SLOT + capitals(after), goal)
        in_text = joined("\n", (self.recall(position), f"# {gap}"))
        ask = Message("Tap a letter to replace **{letter}**.", letter=capitals(word[place]))
        paged = Message("Page {page} of {pages}: ▶ has more letters.", page=page + 1, pages=pages)
        lines: list[Text] = [
            tiled(_stacked(rows, goal), text=in_text),
            joined(" ", (ask, paged if pages > 1 else None)),
        ]
        return Keypad(lines, keys)

    def recall(self, position: Position) -> Text:
        context = position.context
        capitals = context.lexicon.spelling.capitals
        *earlier, last = shortened([*map(capitals, position.board.route)])
        goal = Message("🎯 Goal: **{goal}**", goal=capitals(goal_of(context.puzzle.puzzle)))
        return joined("\n", (" → ".join([*earlier, f"**{last}**"]), goal))

    def answer(self, solution: tuple[str, ...], words: OneLength) -> str:
        return " → ".join(map(words.true_capitals, solution))

    def answer_in_tiles(self, position: Position) -> Text:
        capitals = position.context.lexicon.spelling.capitals
        return _stacked([*map(capitals, position.solution)], _goal(position))

    def review(self, position: Position, found: Review) -> list[Text]:
        route, goal = position.board.route, _goal(position)
        own = [rung(position.context.lexicon.spelling.capitals(word), goal) for word in route]
        marked = (joined(" ", pair) for pair in zip(own, _marks(found), strict=True))
        # One below the other, as a phone has no room for two ladders of tiles abreast.
        ladders = [_headed(_YOU, joined("\n", marked))] if found.wasted else []
        if position.solution and position.solution != route:
            ladders.append(_headed(_kind_of_solution(position), self.answer_in_tiles(position)))
        table = joined("\n", ("```", *_side_by_side(position, found), "```"))
        lines = [_remark(position, found), tiled(joined("\n", ladders), text=table)]
        if any(found.wasted):
            key = Message("✓ is on a shortest route. +1 or +2 is the moves it added.")
            lines.append(layout("-# {key}", key=key))
        return lines

    def reveal(
        self, puzzle: StoredPuzzle, solution: tuple[str, ...], ways: int, words: OneLength
    ) -> Text:
        route = " → ".join(linked(word, words) for word in solution)
        if len(route) > _LONGEST_LINKED:
            route = self.answer(solution, words)
        if len(solution) - 1 > puzzle.par:
            remark = Message("The shortest route that I can show.")
        elif ways == 1:
            remark = Message("The only par route.")
        else:
            remark = Plural("One of {count:,} par route.", "One of {count:,} par routes.", ways)
        return joined("\n", (route, remark))

    def recap_picture(self, outcome: Outcome) -> RouteMap | None:
        puzzle, lexicon, takers = outcome.puzzle, outcome.lexicon, outcome.routes
        if not takers:
            return None
        capitals = lexicon.spelling.capitals
        by_popularity = sorted(takers.items(), key=lambda taken: (-len(taken[1]), taken[0]))
        routes = (
            TakenRoute(
                tuple(map(capitals, route)),
                len(names),
                names[0] if len(names) == 1 and len(route) - 1 == puzzle.par else None,
            )
            for route, names in by_popularity
        )
        words = {word for route in takers for word in route}
        # A chosen end may be no common word, but the daily post has shown it.
        unusual = {word for word in words - puzzle.ends if not lexicon.is_common(word)}
        masked = unusual | (words & outcome.blocked)
        return RouteMap(
            puzzle_name(puzzle), puzzle.par, tuple(routes), frozenset(map(capitals, masked))
        )


VIEW = LadderView()


def shortened(lines: list[str], most: int = _LINES_SHOWN) -> list[str]:
    return lines if len(lines) <= most else [lines[0], _LEFT_OUT, *lines[2 - most :]]


def ladder(words: list[str], goal: str, par: int) -> Text:
    """In tiles. Until it is finished, it has an empty rung for each word that par has left."""
    if words[-1] != goal:
        empty = max(1, min(par, _ROWS_OF_TILES - 1) - len(words))
        words = [*words, *[SLOT * len(goal)] * empty, goal]
    return _stacked(shortened(words, _ROWS_OF_TILES), goal)


def _stacked(words: Sequence[str], goal: str) -> Text:
    return joined("\n", (word if word == _LEFT_OUT else rung(word, goal) for word in words))


def _goal(position: Position) -> str:
    return position.context.lexicon.spelling.capitals(goal_of(position.context.puzzle.puzzle))


def _numbered(route: Route, words: list[str]) -> list[str]:
    """Each word with its changed letter in bold."""
    lines = [f"` 0` {words[0]}"]
    for move in range(1, len(words)):
        word, place = words[move], [*map(ne, route[move - 1], route[move])].index(True)
        lines.append(f"`{move:2}` {word[:place]}**{word[place]}**{word[place + 1 :]}")
    return lines


def _headed(heading: Text, words: Text) -> Text:
    return layout("**{heading}**\n{words}", heading=heading, words=words)


def _marks(found: Review) -> list[str]:
    return ["", *(f"+{cost}" if cost else "✓" for cost in found.wasted)]


def _kind_of_solution(position: Position) -> Text:
    if len(position.solution) - 1 == position.context.puzzle.par:
        return Message("Par")
    # Translators: heads a column of well-known words that take longer than par.
    return Message("Familiar")


def _side_by_side(position: Position, found: Review) -> list[Text]:
    capitals, route = position.context.lexicon.words.true_capitals, position.board.route
    own = [f"{capitals(word)} {mark}" for word, mark in zip(route, _marks(found), strict=True)]
    width = len(route[0]) + 6
    heading: Text = _YOU
    if position.solution:
        padded = styled(heading, lambda you: you.ljust(width))
        heading = joined(" ", (padded, _kind_of_solution(position)))
    rows = zip_longest(own, map(capitals, position.solution), fillvalue="")
    return [heading, *(f"{mine:<{width}} {theirs}".rstrip() for mine, theirs in rows)]


def _remark(position: Position, found: Review) -> Text:
    capitals, route = position.context.lexicon.words.true_capitals, position.board.route
    slip = next((move for move, cost in enumerate(found.wasted, 1) if cost), None)
    if not slip:
        if position.status.finished:
            return Message("Flawless! Every move was on a shortest route.")
        if found.wasted:
            return Message("You were on track all the way.")
        if position.solution:
            return Message("Here's one way through.")
        return Message("You made no move.")
    cost = Plural(
        "At move {move}, **{word}** cost {count:,} extra move.",
        "At move {move}, **{word}** cost {count:,} extra moves.",
        found.wasted[slip - 1],
        move=slip,
        word=capitals(route[slip]),
    )
    advice = (
        Message("**{word}** would have kept you on track.", word=capitals(found.better))
        if found.better
        else Message("Only an unusual word was quicker there.")
    )
    return joined(" ", (Message("A good start!") if slip > 1 else None, cost, advice))
