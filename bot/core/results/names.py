"""The one rule for what a player is called in public.

A hidden player keeps their place and loses only their name. A name that could give away an open
puzzle waits until that closes.
"""

from collections.abc import Iterable
from enum import Enum, auto

from bot.core.days import puzzles
from bot.core.days.days import Day
from bot.core.days.puzzles import StoredPuzzle
from bot.core.days.secrets import open_shared, was_posted_in
from bot.core.results import boards
from bot.core.runtime import Runtime
from bot.core.servers import members
from bot.core.servers.members import Member, Naming
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.hooks import Hook
from bot.i18n import Text
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.typed import typed_words


class Unnamed(Enum):
    HIDDEN = auto()
    WITHHELD = auto()


PublicName = str | Unnamed
named_elsewhere = Hook[[Connection, Player], Text | None]()
"""Tells someone who hides in a server of a place besides its lists that still shows their name."""


def alphabetical(called: Iterable[PublicName]) -> list[PublicName]:
    """The place of someone unnamed says nothing of their name."""
    return sorted(called, key=lambda each: each if isinstance(each, str) else "")


async def of(runtime: Runtime, guild_id: int, user_ids: Iterable[int]) -> dict[int, PublicName]:
    """Someone whose data is deleted is hidden too."""
    wanted, now = list(user_ids), runtime.now()
    known = await runtime.db.read(
        lambda db: _with_secrets(db, guild_id, members.namings(db, guild_id, wanted), now)
    )
    shown = {each.user_id: await _public(runtime, each, secrets) for each, secrets in known}
    return dict.fromkeys(wanted, Unnamed.HIDDEN) | shown


async def of_player(runtime: Runtime, player: Player) -> PublicName:
    """By the name that they have now, whether or not it is stored."""
    now = runtime.now()
    [(naming, secrets)] = await runtime.db.read(
        lambda db: _with_secrets(db, player.series_id, [members.naming_now(db, player)], now)
    )
    return await _public(runtime, naming, secrets)


async def on_shared_day(
    runtime: Runtime, viewer: Player, day: Day, namings: list[Naming]
) -> list[PublicName]:
    """No name may spoil the shared day, or a puzzle of the server where it is read."""
    now = runtime.now()

    def at_stake(db: Connection) -> list[StoredPuzzle]:
        here = _secrets(db, viewer.guild_id, now) if isinstance(viewer, Member) else []
        return puzzles.dailies(db, day.series_id, day.number) + here

    secrets = await runtime.db.read(at_stake)
    return [await _public(runtime, each, secrets) for each in namings]


async def refresh(runtime: Runtime, member: Member) -> None:
    """Follow a rename. Nothing is stored about someone who has only looked."""
    known = await runtime.db.read(lambda db: members.find(db, member.guild_id, member.user_id))
    if known and known.name != member.name:
        await runtime.db.write(lambda db: members.rename(db, member))


def _with_secrets(
    db: Connection, guild_id: int, namings: list[Naming], now: float
) -> list[tuple[Naming, list[StoredPuzzle]]]:
    """A shared daily counts in a server that posted it, and elsewhere for those who began it."""
    here, elsewhere = _secrets(db, guild_id, now), list[StoredPuzzle]()
    for original in open_shared(db, now):
        (here if was_posted_in(db, original, guild_id) else elsewhere).append(original)

    def begun(naming: Naming) -> list[StoredPuzzle]:
        older = (each for each in elsewhere if each.id <= naming.named_after)
        return [each for each in older if boards.find(db, each.id, naming.user_id)]

    return [(each, here + begun(each)) for each in namings]


def _secrets(db: Connection, guild_id: int, now: float) -> list[StoredPuzzle]:
    """One public board has no secret, and nobody has seen a puzzle that hasn't started."""
    return [
        puzzle
        for puzzle in puzzles.open_to_all(db, guild_id, now)
        if not puzzle.mode.one_board and not any(puzzles.why_not_started(db, puzzle, now))
    ]


async def _public(runtime: Runtime, naming: Naming, secrets: list[StoredPuzzle]) -> PublicName:
    if naming.hidden:
        return Unnamed.HIDDEN
    # An older name is no spoiler, but withholding Rose's on the day of ROSE would be one.
    for puzzle in (each for each in secrets if each.id <= naming.named_after):
        if _could_answer(naming.name, puzzle, await runtime.lexicons.lexicon_of(puzzle)):
            return Unnamed.WITHHELD
    return naming.name


def _could_answer(name: str, puzzle: StoredPuzzle, lexicon: Lexicon) -> bool:
    """Wrong answers count like right ones, so trying names is no way to test a guess."""
    spelling, length = lexicon.spelling, len(puzzle.start)
    letters = "".join(c for c in spelling.normalise(name) if c.isalpha() or c in spelling.alphabet)
    runs = {letters[at : at + length] for at in range(len(letters) - length + 1)}
    words = set(filter(lexicon.accepts, runs))
    apart = words & {letters, *typed_words(name, spelling)}
    return GAMES[puzzle.game].shows_in_name(puzzle.puzzle, spelling, words, apart)
