"""How a finish went, word by word, without a letter of it."""

from collections.abc import Sequence

from bot.core.results.results import Result
from bot.puzzles.game import Puzzle, Step
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon

Steps = list[Step | None]
"""What each word did on the way to a goal. None is a word that was dropped."""
Tries = tuple[int, ...]
"""With no goal, each word is a finish of its own: how many moves over par it was."""
Story = Steps | Tries


def story_of(puzzle: Puzzle, lexicon: Lexicon, result: Result) -> Story:
    game = GAMES[puzzle.game]
    if puzzle.goal:
        return _with_dropped_words(result, game.steps(puzzle, lexicon, result.route))
    bettered = [(puzzle.start, word) for word in result.played if word not in result.route]
    routes = (*bettered, result.route)
    return tuple(game.status(puzzle, lexicon, each).moves - puzzle.par for each in routes)


def _with_dropped_words(result: Result, steps: Sequence[Step]) -> Steps:
    """The finish keeps its own order, even where it reuses the words of an earlier attempt."""
    dropped_before, dropped = {}, 0
    for word in result.played:
        dropped_before[word] = dropped
        dropped += word not in result.route
    # The last word ends the story, though an earlier finish may have played it too.
    dropped_before[result.route[-1]] = dropped
    story: Steps = []
    for word, step in zip(result.route[1:], steps, strict=True):
        story += [None] * (dropped_before.get(word, dropped) - story.count(None))
        story.append(step)
    return story
