"""Shift: turn a lock's letters up or down the alphabet to reach any word."""

from bot.i18n import Message
from bot.puzzles.game import Game
from bot.puzzles.shift import (
    coach,
    dial,
    generator,
    grading,
    overlap,
    picking,
    rules,
    search,
    spotting,
)


class Shift(Game):
    name = "shift"
    # Translators: one game's name, alone and inside sentences. Give both games names of one gender
    # that need no other case, so that every sentence with {game} fits both.
    title, noun = Message("Shift"), Message("shift")
    lengths = range(3, 7)
    bands = generator.BANDS
    grades = grading.GRADES
    hides_theme = True
    sweep_slack = search.RUNNER_UP_SLACK
    sweep = staticmethod(search.sweep_words)
    generate = staticmethod(generator.generate)
    count_puzzles = staticmethod(generator.count_puzzles)
    spends = staticmethod(generator.spends)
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
    clues = staticmethod(coach.clues)
    played = staticmethod(rules.played)
    review = staticmethod(coach.review)
    resembles = staticmethod(spotting.resembles)
    is_answer = staticmethod(spotting.is_answer)
    check_alphabet = staticmethod(dial.check_dial)
