"""Which language a person reads outside servers, and whose shared daily they play."""

from dataclasses import replace

from bot.core.days import puzzles
from bot.core.posting import shared
from bot.core.results import streaks
from bot.core.runtime import Runtime
from bot.core.servers import player_languages, series
from bot.core.servers.player_languages import PlayerLanguage
from bot.db.connection import Connection
from bot.words.bundled import DEFAULT_LANGUAGE, LANGUAGES, bundled_for


async def follow(runtime: Runtime, user_id: int, app_language: str | None) -> PlayerLanguage:
    """Messages follow their app at once. The daily waits until no streak or board would be lost."""
    now = runtime.now()

    def read(db: Connection) -> tuple[PlayerLanguage, PlayerLanguage]:
        stored = player_languages.get(db, user_id)
        wanted = replace(stored, messages=app_language or stored.messages)
        if (
            not stored.chosen
            and stored.visit_ends_at <= now
            and stored.daily != (daily := _daily_for(wanted.messages))
            and not streaks.has_board_or_streak(db, user_id, stored.daily, now)
        ):
            wanted = PlayerLanguage(user_id, wanted.messages, daily)
        return stored, wanted

    stored, wanted = await runtime.db.read(read)
    if wanted != stored:
        await _save(runtime, wanted)
    return wanted


async def choose_daily(runtime: Runtime, user_id: int, daily: str) -> None:
    """Choosing their app's own language goes back to following the app."""
    stored = await runtime.db.read(lambda db: player_languages.get(db, user_id))
    chosen = daily != _daily_for(stored.messages)
    await _save(runtime, PlayerLanguage(user_id, stored.messages, daily, chosen))


async def of_server(runtime: Runtime, guild_id: int) -> str:
    """Whose shared daily a server has, or would have. A new language begins with the next day."""
    now = runtime.now()

    def find(db: Connection) -> str:
        copies = (each for each in puzzles.open_to_all(db, guild_id, now) if each.original_id)
        original = next((puzzles.find(db, each.board_id) for each in copies), None)
        return bundled_for(series.language_of(db, original.series_id if original else guild_id))

    return await runtime.db.read(find)


def _daily_for(code: str) -> str:
    """A translation may have no dictionary."""
    return next(
        (each for each in (code, code.partition("_")[0]) if each in LANGUAGES), DEFAULT_LANGUAGE
    )


async def _save(runtime: Runtime, languages: PlayerLanguage) -> None:
    day = await shared.today(runtime, languages.daily)

    def store(db: Connection) -> None:
        player_languages.save(db, languages)
        player_languages.daily_set(db, languages.user_id, day.series_id, day.number)

    await runtime.db.write(store)
