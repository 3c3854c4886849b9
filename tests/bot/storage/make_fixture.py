"""Plays a little of everything and dumps the database, as the fixture for the current format."""

import asyncio
import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.app import create_bot
from bot.cli.demo.simulation import simulate
from bot.config import Settings
from bot.storage.copies import copy_database
from bot.storage.migrate import scripts
from tests.support.server import DAY, Server

WORDS = b"cold cord card ward warm word worm wore core care bare barn born corn cart wart"


async def play(server):
    moderator, ann, bob = server.moderator, server.member("Ann"), server.member("Bob")
    await server.set_up(timezone="Europe/Berlin")
    await server.configure(champion_role=await server.plain_role("Champion"), shift_length=4)
    await ann.solve("ladder")
    await bob.solve("shift")
    await moderator.slash("puzzles replace", game="shift")
    await bob.solve("ladder", over_par=3)
    for name in ("Ours", "Waiting"):
        preview = await moderator.slash("dictionary upload", file=("a.txt", WORDS), name=name)
        if name == "Ours":
            await moderator.click(preview, "Use")
            await moderator.slash("dictionary add", words="wold")
            await server.restart(down_for=32 * DAY)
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
    settings = Settings(database=folder / "doublets.db", _env_file=None)
    target = Path(__file__).with_name("formats") / f"{len(scripts())}.sqlite"
    async with simulate(lambda: create_bot(settings)) as simulation:
        server = Server(simulation, settings.database)
        await play(server)
        target.with_suffix(".json").write_text(json.dumps(server.export(), indent=1) + "\n")
    copy_database(settings.database, target)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
