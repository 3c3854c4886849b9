"""Plays a little of everything and dumps the database, as the fixture for the current format."""

import asyncio
import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.app import create_bot
from bot.cli.demo.simulation import simulate
from bot.config import Settings
from bot.core.servers import plain_text
from bot.db.sqlite.copies import copy_database
from bot.db.sqlite.migrate import scripts
from bot.puzzles.games import GAMES
from tests.support.server import DAY, Member, Server

# Two islands, so that a co-op can be dealt away from the daily.
WORDS = b"""cold cord card ward warm word worm wore core care bare barn born corn cart wart
    fist mist must dust dusk disk dish fish"""


async def play(server):
    ann, bob = server.member("Ann"), server.member("Bob")
    await follow_the_shared_daily(server, ann, bob)
    await change_dictionary_and_pass_a_month(server)
    await use_the_calendar(server)
    await appeal_and_play_together(server, ann, bob)
    await play_outside_servers(server)
    await follow_again(server, ann)


async def follow_the_shared_daily(server, ann, bob):
    await server.configure(source="shared")
    await server.set_up(timezone="Europe/Berlin")
    await server.configure(champion_role=await server.plain_role("Champion"), shift_length=4)
    await ann.solve("ladder")
    cheat = server.member("Cheat")
    for member in (bob, cheat):
        await member.solve("shift")
    await server.moderator.slash("puzzles replace", game="shift")
    await cheat.solve("ladder")
    for game in GAMES:
        await server.moderator.slash("puzzles void", member=cheat.actor, game=game)
    await server.moderator.slash("puzzles ban", member=cheat.actor)
    await bob.solve("ladder", over_par=3)
    await server.member("Idle").slash("ladder", chain="xxxx")
    await server.configure(source="own", solvers_room=True)


async def follow_again(server, ann):
    """Participants last only until their day is wrapped up."""
    await server.configure(source="shared")
    await server.next_day()
    await ann.click(await ann.solve("shift"), "Find the rest")
    await ann.slash("remind")
    await server.wait(60)  # For the live post.


async def change_dictionary_and_pass_a_month(server):
    moderator = server.moderator
    for name in ("Ours", "Waiting"):
        preview = await moderator.slash("dictionary upload", file=("a.txt", WORDS), name=name)
        if name == "Ours":
            await moderator.click(preview, "Use")
            await moderator.slash("dictionary add", words="wold")
            await server.restart(down_for=32 * DAY)


async def use_the_calendar(server):
    moderator, team = server.moderator, await server.plain_role("Hearts")
    preview = await moderator.slash("queue ladder", date="tomorrow", start="cold", end="barn")
    await moderator.click(preview, "Queue")
    today = server.today("ladder")["date"]
    await moderator.slash(
        "tournament create", name="Cup", first=today, last="tomorrow", team_1=team
    )
    queen = Member(server, server.add_player("Queen", team))
    for game in GAMES:
        await give_up(queen, await queen.slash(game))
    await queen.click(await queen.slash("ladder"), "Solvers' room")


async def give_up(member, board):
    question = await member.click(board, "Give up")
    await member.click(question, "Yes, give up")


async def play_outside_servers(server):
    zoe = server.stranger("Zoe")
    await zoe.solve("ladder")
    await zoe.slash("practice", game="shift", difficulty="easy")
    await give_up(zoe, await zoe.slash("practice", game="shift"))
    await zoe.slash("practice", game="shift")
    await zoe.slash("privacy world")
    await zoe.slash("remind")
    await zoe.click(await zoe.click(await zoe.slash("help"), "🌐 Language"), "Deutsch")
    await server.bot.runtime.db.write(lambda db: plain_text.choose(db, zoe.id))


async def appeal_and_play_together(server, ann, bob):
    moderator = server.moderator
    daily = server.today("ladder")["start"]
    for letter in "qx":
        await bob.click(await bob.slash("ladder", chain=daily[:3] + letter), "This is a word")
    await moderator.click(await moderator.slash("dictionary appeals"), index=1)
    await ann.slash("hint", game="ladder")
    await ann.slash("coop")
    start = re.search(r"([A-Z]{4}) →", server.latest("Co-op").text)[1].lower()
    steps = (w for w in WORDS.decode().split() if sum(map(str.__ne__, w, start)) == 1)
    await bob.slash("coop", word=next(steps))
    cy = server.member("Cy")
    await cy.click(await cy.slash("ladder", chain=daily[:3] + "z"), "This is a word")
    await cy.click(await cy.slash("privacy delete"), "Yes, delete")


async def main(folder):
    settings = Settings(database=folder / "doublets.db", tiles=False, _env_file=None)
    target = Path(__file__).with_name("formats") / f"{len(scripts())}.sqlite"
    async with simulate(lambda: create_bot(settings)) as simulation:
        server = Server(simulation, settings.database)
        await play(server)
        tables = server.query("SELECT name FROM sqlite_master WHERE type = 'table'")
        empty = [name for (name,) in tables if not server.query(f"SELECT 1 FROM {name} LIMIT 1")]
        assert not empty, f"play something that fills {empty}"
        target.with_suffix(".json").write_text(json.dumps(server.export(), indent=1) + "\n")
    copy_database(settings.database, target)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
