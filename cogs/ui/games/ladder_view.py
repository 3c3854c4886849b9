"""How a ladder looks."""

from itertools import pairwise, zip_longest

from bot.i18n import Message, Plural, Text, joined, styled
from bot.puzzles.game import Review, Route
from bot.puzzles.graph import differences
from bot.puzzles.ladder.rules import RESTART, goal_of
from bot.services.daily.recap import Outcome
from bot.services.play.position import Position
from bot.storage.tables.puzzles import StoredPuzzle
from bot.words.spelling import Spelling
from cogs.ui.games.view import GameView, SlashCommand
from cogs.ui.pictures.route_map import RouteMap, TakenRoute
from cogs.ui.screen import PRIMARY, Button, button
from cogs.ui.text import linked, puzzle_name

RULE = Message("Change one letter at a time. Every step must be a word.")
_LINES_SHOWN = 20
_LONGEST_LINKED = 1500


class LadderView(GameView):
    icon = "🪜"
    command = SlashCommand(
        "Play today's word ladder", "chain", "Your next word or words, such as: cord card ward"
    )
    help = Message(
        "Turn one word into another, changing one letter at a time. Every step must be a word.\n"
        "COLD → CORD → CARD → WARD → WARM is 4 moves."
    )
    prompt = (
        Message("Your next word, or several"),
        # Translators: an example of three moves, each of which changes one letter.
        Message("cord card ward"),
    )

    def headline(self, puzzle: StoredPuzzle, spelling: Spelling) -> str:
        return spelling.capitals(f"{puzzle.start} → {puzzle.goal}")

    def rules(self, puzzle: StoredPuzzle, spelling: Spelling) -> Text:
        return RULE

    def picture(self, position: Position) -> str:
        context = position.context
        lines = shortened(_numbered(position.board.route, context.lexicon.spelling))
        if not position.status.finished:
            goal = context.lexicon.spelling.capitals(goal_of(context.puzzle.puzzle))
            lines += [f"`{len(position.board.route):2}` …", f"🏁 {goal}"]
        return "\n".join(lines)

    def controls(self, position: Position) -> list[list[Button]]:
        puzzle_id, route = position.context.puzzle.id, position.board.route
        if position.status.finished:
            return [[button(Message("Try again"), "move", puzzle_id, RESTART)]]
        untouched = len(route) == 1
        return [
            [
                button(Message("Add words"), "type", puzzle_id, style=PRIMARY),
                button(Message("Undo"), "move", puzzle_id, route[-1], disabled=untouched),
                button(Message("Restart"), "move", puzzle_id, RESTART, disabled=untouched),
            ]
        ]

    def answer(self, solution: tuple[str, ...], spelling: Spelling) -> str:
        return spelling.capitals(" → ".join(solution))

    def review(self, position: Position, found: Review) -> list[Text]:
        lines = [_remark(position, found), "```", *_side_by_side(position, found), "```"]
        if any(found.wasted):
            lines.append(Message("✓ is on a shortest route. +1 or +2 is the moves it added."))
        return lines

    def reveal(
        self, puzzle: StoredPuzzle, solution: tuple[str, ...], ways: int, spelling: Spelling
    ) -> Text:
        route = " → ".join(linked(word, spelling) for word in solution)
        if len(route) > _LONGEST_LINKED:
            route = self.answer(solution, spelling)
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
        masked = (word for word in words if not lexicon.is_common(word) or word in outcome.blocked)
        return RouteMap(
            puzzle_name(puzzle), puzzle.par, tuple(routes), frozenset(map(capitals, masked))
        )


VIEW = LadderView()


def shortened(lines: list[str]) -> list[str]:
    return lines if len(lines) <= _LINES_SHOWN else [lines[0], "⋮", *lines[2 - _LINES_SHOWN :]]


def _numbered(route: Route, spelling: Spelling) -> list[str]:
    """Each word with its changed letter in bold."""
    lines = [f"` 0` {spelling.capitals(route[0])}"]
    for move, (before, after) in enumerate(pairwise(route), 1):
        word, (place,) = spelling.capitals(after), differences(before, after)
        lines.append(f"`{move:2}` {word[:place]}**{word[place]}**{word[place + 1 :]}")
    return lines


def _side_by_side(position: Position, found: Review) -> list[Text]:
    capitals, route = position.context.lexicon.spelling.capitals, position.board.route
    marks = ["", *(f"+{cost}" if cost else "✓" for cost in found.wasted)]
    own = [f"{capitals(word)} {mark}" for word, mark in zip(route, marks, strict=True)]
    width = len(route[0]) + 6
    # Translators: heads the column of the player's own words.
    heading: Text = Message("You")
    if position.solution:
        at_par = len(position.solution) - 1 == position.context.puzzle.par
        # Translators: heads a column of well-known words that take longer than par.
        common = Message("Familiar")
        padded = styled(heading, lambda you: you.ljust(width))
        heading = joined(" ", (padded, Message("Par") if at_par else common))
    rows = zip_longest(own, map(capitals, position.solution), fillvalue="")
    return [heading, *(f"{mine:<{width}} {theirs}".rstrip() for mine, theirs in rows)]


def _remark(position: Position, found: Review) -> Text:
    capitals, route = position.context.lexicon.spelling.capitals, position.board.route
    slip = next((move for move, cost in enumerate(found.wasted, 1) if cost), None)
    if not slip:
        if position.status.finished:
            return Message("Flawless! Every move was on a shortest route.")
        if found.wasted:
            return Message("You were on track all the way.")
        return Message("Here's one way through.")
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
