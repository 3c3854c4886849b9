"""Sharing a theme's words among the puzzles of several days."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import chain, groupby
from random import Random
from typing import NamedTuple

from bot.puzzles import month
from bot.puzzles.budget import rationed
from bot.puzzles.game import DIFFICULTIES, Difficulty, Game, Order, Picked
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.month import Daily

# Once it has a puzzle in the band, a day tries only so many words for a better.
_WORDS_FOR_A_BETTER = 8
_RATIONS_FOR_SIFTING = 2


class Slot(NamedTuple):
    """A puzzle to make. Dates are ISO, so they sort."""

    date: str
    game: Game
    difficulty: Difficulty


class Dated(NamedTuple):
    date: str
    text: str


class Unfit(Enum):
    """Why a word makes no puzzle."""

    LENGTH = auto()
    BANNED = auto()
    UNKNOWN = auto()
    UNUSUAL = auto()
    IN_TITLE = auto()
    NO_PUZZLE = auto()
    NO_TIME = auto()


@dataclass(frozen=True)
class Brief:
    words: Collection[str]
    slots: Sequence[Slot]
    order: Order
    """For every slot, apart from its difficulty."""
    title: str = ""
    """Spelt as the words are."""
    shown: Sequence[Dated] = ()
    """The words and titles that other dailies show."""
    secrets: Sequence[Dated] = ()
    """The chosen answers of other dailies."""
    dailies: Sequence[Daily] = ()
    """Those around the slots, which the theme must not repeat."""


@dataclass(frozen=True)
class Plan:
    made: Mapping[Slot, Picked]
    unfit: Mapping[str, Unfit]
    repeated: Sequence[str]


def gives_away(text: str, secret: str) -> bool:
    """STARS gives away STAR, and STAR gives away STARS."""
    return secret in text or (len(text) > 2 and text in (secret[:-1], secret[:-2]))


def in_title(title: str, secret: str) -> bool:
    return any(gives_away(word, secret) for word in title.split())


def plan(brief: Brief, lexicons: Mapping[int, Lexicon], rng: Random) -> Plan:
    """`lexicons` has each length that both the theme and a game have."""
    planner = _Planner(brief, lexicons, rng)
    # Answers come first, so that the rest can keep clear of them. Hard days have the least choice.
    for slot in sorted(
        brief.slots, key=lambda s: (not s.game.hides_theme, -DIFFICULTIES.index(s.difficulty))
    ):
        planner.fill(slot)
    unfit = {word: planner.why_unfit(word) for word, games in planner.suits.items() if not games}
    untried = planner.untried - unfit.keys() - (+planner.uses).keys()
    unfit |= dict.fromkeys(sorted(untried), Unfit.NO_TIME)
    repeated = sorted(word for word, count in planner.uses.items() if count > 1)
    return Plan(planner.made, unfit, repeated)


class _Planner:
    def __init__(self, brief: Brief, lexicons: Mapping[int, Lexicon], rng: Random) -> None:
        self.brief, self.lexicons, self.rng = brief, lexicons, rng
        self.made: dict[Slot, Picked] = {}
        self.uses = Counter(text for _, text in brief.shown if text in brief.words)
        self.secrets, self.used = list(brief.secrets), set(brief.order.used)
        self.dailies = list(brief.dailies)
        self._telling: dict[str, set[str]] = {}
        self.games = list(dict.fromkeys(slot.game for slot in brief.slots))
        self.suits = {word: self._may_suit(word) for word in sorted(brief.words)}
        self.untried = set(self.suits)
        words = iter(self.suits)
        for _ in range(_RATIONS_FOR_SIFTING):
            for word in rationed(words):
                self.suits[word] = [g for g in self.suits[word] if self._makes_any(g, word)]
                self.untried.remove(word)

    def _makes_any(self, game: Game, word: str) -> bool:
        lexicon, order = self.lexicons[len(word)], Order("easy", self.brief.order.options)
        if game.hides_theme:
            return lexicon.is_common(word)  # Nearly all do, and `_best` drops the rest.
        return bool(game.themed(lexicon, order, word, frozenset(), self.rng))

    def _may_suit(self, word: str) -> list[Game]:
        games = [game for game in self.games if len(word) in game.lengths]
        if not games or self.lexicons[len(word)].is_banned(word):
            return []
        told = in_title(self.brief.title, word)
        return [game for game in games if not (game.hides_theme and told)]

    def why_unfit(self, word: str) -> Unfit:
        games = [game for game in self.games if len(word) in game.lengths]
        if not games:
            return Unfit.LENGTH
        lexicon = self.lexicons[len(word)]
        if lexicon.is_banned(word):
            return Unfit.BANNED
        if not any(game.hides_theme for game in games):
            return Unfit.NO_PUZZLE
        if not lexicon.is_common(word):
            return Unfit.UNUSUAL if lexicon.accepts(word) else Unfit.UNKNOWN
        return Unfit.IN_TITLE if in_title(self.brief.title, word) else Unfit.NO_PUZZLE

    def fill(self, slot: Slot) -> None:
        barred = self._barred(slot)
        neighbours = month.around(self.dailies, slot.game.name, slot.date)
        if slot.game.hides_theme:
            barred.update(word for each in neighbours for word in each.words)
        order = replace(
            self.brief.order, difficulty=slot.difficulty, used=self.used, neighbours=neighbours
        )
        words = [w for w, games in self.suits.items() if slot.game in games and w not in barred]
        self.rng.shuffle(words)
        # A word that only this game can use goes before one that another could.
        words.sort(key=lambda word: (self.uses[word], len(self.suits[word])))
        for uses, equals in groupby(words, self.uses.__getitem__):
            worn = {word for word in self.suits if self.uses[word] > uses}
            theme = self.suits.keys() - worn
            fresh = replace(order, reserved=barred | worn)
            if best := self._best(slot, fresh, equals, theme):
                self._keep(slot, best)
                return

    def _barred(self, slot: Slot) -> set[str]:
        """Words that would show an answer that is still to come, or an answer already shown."""
        if slot.game.hides_theme:
            seen = [each.text for each in self.brief.shown if each.date <= slot.date]
            seen += [each.text for each in self.secrets]
            return {word for word in self.suits if any(gives_away(text, word) for text in seen)}
        ahead = (each.text for each in self.secrets if each.date >= slot.date)
        return {word for secret in ahead for word in self._words_that_tell(secret)}

    def _words_that_tell(self, secret: str) -> Set[str]:
        if secret not in self._telling:
            common = (lexicon.words.common for lexicon in self.lexicons.values())
            holding = {word for word in chain(self.suits, *common) if secret in word}
            self._telling[secret] = holding | {secret[:-1], secret[:-2]}
        return self._telling[secret]

    def _best(
        self, slot: Slot, order: Order, words: Iterable[str], theme: Set[str]
    ) -> Picked | None:
        best = None
        for tried, word in enumerate(rationed(words), 1):
            found = slot.game.themed(self.lexicons[len(word)], order, word, theme, self.rng)
            if not found and slot.game.hides_theme:
                self.suits[word].remove(slot.game)
            if found and (not best or found.miss < best.miss):
                best = found
            if best and (not best.miss or (best.miss < 1 and tried >= _WORDS_FOR_A_BETTER)):
                break
        return best

    def _keep(self, slot: Slot, picked: Picked) -> None:
        self.made[slot] = picked
        self.used.add(picked.puzzle.key)
        lexicon = self.lexicons[len(picked.puzzle.start)]
        self.dailies.append(month.traced(Daily(slot.date, picked.puzzle), slot.game, lexicon))
        featured = {picked.answer[0], picked.answer[-1]} & self.suits.keys()
        self.uses.update(featured)
        if slot.game.hides_theme:
            self.secrets += [Dated(slot.date, word) for word in featured]
