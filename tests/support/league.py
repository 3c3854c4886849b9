"""Simulated people at rated practice, dealt and rated by the bot's own code."""

from collections import defaultdict
from itertools import islice, pairwise, product
from random import Random
from statistics import mean

from bot.puzzles.classes import PuzzleClass, class_of, first_rating
from bot.puzzles.dealing import Dealer
from bot.puzzles.game import Order
from bot.puzzles.rating import Rating, after
from tests.support.solvers import STRENGTHS, Person
from tests.support.words import english_lexicon


def deal(game, rating, ratings, rng, used=frozenset(), lexicon_at=english_lexicon):
    """What `make_rated` does, seeded, and with no daily to keep clear of."""
    language = lexicon_at(game.lengths[0]).spelling.language
    dealer = Dealer(game, language, rating, ratings, rng)
    for length, order in dealer.choices(Order("normal", used=used)):
        if puzzle := dealer.generate(lexicon_at(length), order, rng):
            return puzzle, class_of(game, puzzle, lexicon_at(length))
    raise AssertionError("nothing was dealt")


class Player:
    def __init__(self, seed, strength):
        self.rating, self.had, self.wins = Rating(), set(), []
        self._who, self._at_length = (seed, strength), {}

    def makes_par(self, puzzle, rng):
        length, (seed, strength) = len(puzzle.start), self._who
        if length not in self._at_length:
            self._at_length[length] = Person(seed, length, strength)
        return self._at_length[length].makes_par(puzzle, rng)


class League:
    """One bot's classes, for one game."""

    def __init__(self, game, seed):
        self.game, self.rng, self.ratings = game, Random(f"league {seed}"), {}

    def rating_of(self, kind):
        return self.ratings.get(kind) or first_rating(kind)

    def mislead(self, error):
        """Starts every class wrong by `error(kind)` points."""
        lengths, pars, efforts = self.game.lengths, range(1, 10), range(25)
        for grade in product(lengths, pars, efforts):
            kind = PuzzleClass(self.game.name, "en", *grade)
            value, deviation = first_rating(kind)
            self.ratings[kind] = Rating(value + error(kind), deviation)

    def newcomers(self):
        """One of each strength, the weakest first."""
        return [Player(self.rng.random(), strength) for strength in STRENGTHS]

    def play(self, players, rounds):
        for _, player in product(range(rounds), players):
            puzzle, kind = deal(self.game, player.rating, self.ratings, self.rng, player.had)
            won = player.makes_par(puzzle, self.rng)
            player.rating, self.ratings[kind] = after(player.rating, self.rating_of(kind), won=won)
            player.had.add(puzzle.key)
            player.wins.append(won)

    def disorder(self, shares):
        """Of the pairs of classes that clearly differ, the percentage rated the wrong way round."""
        pairs = [(a, b) for a, b in product(shares, shares) if shares[a] > shares[b] + 0.15]
        return 100 * mean(self.rating_of(a).value > self.rating_of(b).value for a, b in pairs)


def in_order(players):
    return [a.rating.value < b.rating.value for a, b in pairwise(players)]


def shares_won(game, draws):
    """How easy each usual class really is: all strengths try the same puzzles, with no ratings."""
    league, wins = League(game, "survey"), defaultdict(list)
    players = league.newcomers()
    for length, par in sorted({(grade.length, grade.par) for grade in game.grades}):
        lexicon = english_lexicon(length)
        for _ in range(draws // 10):
            for puzzle in islice(game.draw(lexicon, Order("normal"), par, league.rng), 10):
                won = mean(player.makes_par(puzzle, league.rng) for player in players)
                wins[class_of(game, puzzle, lexicon)].append(won)
    return {kind: mean(won) for kind, won in wins.items() if len(won) >= draws / 10}
