"""Challenges: a member's own ladder, for the channel to play."""

from bot.core.days import puzzles, secrets
from bot.core.days.puzzles import StoredPuzzle
from bot.core.generation import reserved_words, unsaved
from bot.core.play import pairs
from bot.core.runtime import Runtime
from bot.core.servers import used_limits
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.features.matches import matches
from bot.i18n import Message, Plural
from bot.puzzles.game import MAX_MOVES, Puzzle
from bot.puzzles.ladder import Ladder
from bot.puzzles.ladder.generator import SHORTEST_PAR
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.modes import CHALLENGE

MOST_OPEN = 3

_BAD_START = (
    Message("The start word isn't allowed here."),
    Message("The start word isn't in this server's dictionary."),
    Message("The start word is too unusual to post. Choose one everyone knows."),
)
_BAD_GOAL = (
    Message("The end word isn't allowed here."),
    Message("The end word isn't in this server's dictionary."),
    Message("The end word is too unusual to post. Choose one everyone knows."),
)


def _check_word(
    lexicon: Lexicon, word: str, banned: Message, unknown: Message, unusual: Message
) -> None:
    if lexicon.is_banned(word):
        raise Refusal(banned)
    if not lexicon.accepts(word):
        raise Refusal(unknown)
    if not lexicon.is_common(word):
        raise Refusal(unusual)


def _set_by(db: Connection, host: Member, now: float) -> list[StoredPuzzle]:
    running = puzzles.open_to_all(db, host.guild_id, now)
    return [each for each in running if each.mode is CHALLENGE and each.owner_id == host.user_id]


async def in_the_way(runtime: Runtime, host: Member) -> list[StoredPuzzle]:
    """Their open challenges, if those leave no room for another."""
    now = runtime.now()
    theirs = await runtime.db.read(lambda db: _set_by(db, host, now))
    return theirs if len(theirs) >= MOST_OPEN else []


async def set_challenge(
    runtime: Runtime, host: Member, channel_id: int, first: str, last: str
) -> StoredPuzzle:
    """No refusal repeats the words: one typed in chat is refused in public."""
    await matches.admit_call(runtime, host, CHALLENGE)
    pair = await pairs.read_pair(runtime, host.guild_id, first, last, secret=True)
    if {pair.start, pair.goal} & await reserved_words(runtime, host.guild_id):
        raise Refusal("A challenge can't start or end on one of today's puzzle words.")
    _check_word(pair.lexicon, pair.start, *_BAD_START)
    _check_word(pair.lexicon, pair.goal, *_BAD_GOAL)
    ways = await pairs.find_ways(runtime, host.guild_id, pair)
    par = len(ways.shortest) - 1
    if not ways.shortest or par > MAX_MOVES:
        raise Refusal("No ladder joins those two words. Try another pair.")
    if par < SHORTEST_PAR:
        raise Refusal(
            Plural(
                "That's too easy: a challenge needs at least {count} move.",
                "That's too easy: a challenge needs at least {count} moves.",
                SHORTEST_PAR,
            )
        )
    ladder = Puzzle(Ladder.name, pair.start, pair.goal, par)
    made, now = unsaved(host.guild_id, CHALLENGE, ladder, pair.lexicon_key), runtime.now()
    fair = len(ways.common) == len(ways.shortest)

    def store(db: Connection) -> StoredPuzzle:
        deleted = used_limits.subjects(db, host, "challenge", now)
        if len(_set_by(db, host, now)) + len(deleted) >= MOST_OPEN:
            raise Refusal(
                Plural(
                    "You have {count} challenge open. It closes after a day.",
                    "You have {count} challenges open. Each closes after a day.",
                    MOST_OPEN,
                )
            )
        # Not races: a refusal would give away the words of one that hasn't started.
        running = (p for p in puzzles.open_to_all(db, host.guild_id, now) if not p.mode.lobby)
        if any(each.ends == made.ends for each in running):
            raise Refusal("That ladder is already open in this server. Choose another pair.")
        if any(each.ends == made.ends for each in secrets.open_shared(db, now)):
            raise Refusal("That's today's shared ladder. Choose another pair.")
        return matches.begin(db, host, made, channel_id, now, fair=fair)

    return await runtime.db.write(store)
