"""The word ladder: change one letter at a time."""

from bot.i18n import Message
from bot.puzzles.game import Game
from bot.puzzles.ladder import (
    coach,
    generator,
    grading,
    overlap,
    picking,
    related,
    rules,
    spotting,
    standards,
)


class Ladder(Game):
    name = "ladder"
    # Translators: one game's name, alone and inside sentences. Give both games names of one gender
    # that need no other case, so that every sentence with {game} fits both.
    title, noun = Message("Ladder"), Message("ladder")
    lengths = range(3, 8)
    bands = standards.BANDS
    grades = grading.GRADES
    generate = staticmethod(generator.generate)
    count_puzzles = staticmethod(generator.count_puzzles)
    related = staticmethod(related.pairs)
    repeats = staticmethod(overlap.repeats)
    draw = staticmethod(grading.draw)
    effort = staticmethod(grading.effort)
    first_rating = staticmethod(grading.first_rating)
    pick = staticmethod(picking.pick)
    themed = staticmethod(picking.themed)
    read = staticmethod(rules.read)
    move = staticmethod(rules.move)
    status = staticmethod(rules.status)
    solve = staticmethod(rules.solve)
    count_answers = staticmethod(rules.count_answers)
    reaches_par = staticmethod(rules.reaches_par)
    hints = staticmethod(coach.hints)
    review = staticmethod(coach.review)
    steps = staticmethod(coach.steps)
    resembles = staticmethod(spotting.resembles)
    is_answer = staticmethod(spotting.is_answer)
    shows_in_name = staticmethod(spotting.shows_in_name)
    waypoints = staticmethod(spotting.waypoints)
