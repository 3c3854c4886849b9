"""Stops the first release in the middle of everything, as `formats/1-busy.*`.

Run it as a file from a checkout of that release: `PYTHONPATH=. python PATH/make_busy_1.py`.
"""

# ruff: noqa: I001
import asyncio
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from cogs.errands import ERRANDS

from bot.app import create_bot
from bot.cli.demo.simulation import simulate
from bot.config import Settings
from bot.services import membership, outbox
from tests.support.server import DAY, Server, ladder_route

TARGET = Path(__file__).with_name("formats") / "1-busy.sqlite"
BEGINNING = datetime(2026, 1, 31, 12, 40, tzinfo=UTC)
held = {"thread"}


def next_delivery(agenda, now):
    return next((d for d in agenda.waiting if d.due_at <= now and d.kind not in held), None)


def route_of(server, kind):
    query = "SELECT start, goal FROM puzzles WHERE kind = ? ORDER BY id"
    return ladder_route(*server.query(query, kind)[0])


async def begin_everything(server, ann, bob, cy):
    await server.configure(shift_length=4, threads=True)
    await server.set_up()
    await ann.slash("ladder", chain=server.answer("ladder").split()[1])
    boards = {"ladder": await ann.slash("hint", game="ladder")}
    boards["shift"] = await bob.click(await bob.slash("hint", game="shift"), index=0)
    boards["finished"] = await cy.solve("ladder")
    await ann.slash("coop")
    await bob.slash("coop", word=route_of(server, "coop")[1])
    await cy.slash("challenge", start="cat", end="dog")
    await ann.slash("race", game="ladder", minutes=30)
    await bob.click(server.latest("race #"), "Join")
    await ann.click(server.latest("race #"), "Start now")
    titles = {"daily": "Doublets #", "coop": "Co-op", "challenge": "Challenge", "race": "race #"}
    return boards | {name: server.latest(title) for name, title in titles.items()}


async def play(busy):
    late, moved, stuck = [await busy.another() for _ in range(3)]
    champion, dee = await late.plain_role("Champion"), late.member("Dee")
    await late.set_up(time="12:30")
    await late.configure(champion_role=champion)
    await dee.solve("ladder")
    await busy.restart(down_for=DAY - 900)
    ann, bob, cy = map(busy.member, ("Ann", "Bob", "Cy"))
    seen = await begin_everything(busy, ann, bob, cy)
    await moved.set_up()
    await stuck.set_up()
    seen["misplaced"] = moved.dailies()[-1]

    held.update(ERRANDS)
    await cy.click(seen.pop("finished"), "Share")
    await bob.slash("challenge", start="head", end="tail")
    await bob.type(await bob.click(seen["challenge"], "Play"), "cot dot")
    await busy.configure(time="10:00")
    old_channel, moved.channel = moved.channel, moved.guild.create_text_channel("elsewhere")
    await moved.set_up()
    busy.bot.core.now = lambda: busy.env.now().timestamp()  # Only the bot sees simulated time.
    await outbox.postpone_day(busy.bot.core, stuck.guild.id, "The dictionary has no fair puzzle.")
    new = await busy.another()
    await membership.joined(busy.bot.core, new.guild.id)
    await busy.wait(360)
    waiting = {kind for (kind,) in busy.query("SELECT kind FROM deliveries")}
    assert waiting == set(ERRANDS), waiting

    servers = {"busy": busy, "late": late, "moved": moved, "stuck": stuck, "new": new}
    people = {"Ann": ann, "Bob": bob, "Cy": cy, "Dee": dee}
    return {
        "stopped_at": busy.env.now().timestamp(),
        "servers": {name: [each.guild.id, each.channel.id] for name, each in servers.items()},
        "old_channel": old_channel.id,
        "champion_role": champion.id,
        "members": {name: [each.server.guild.id, each.id] for name, each in people.items()},
        "messages": {
            name: {
                "id": each.message.id,
                "channel": each.message.channel.id,
                "embeds": [{"title": each.title, "description": "Before the upgrade"}],
                "components": [row.to_dict() for row in each.message.components],
            }
            for name, each in seen.items()
        },
        "routes": {kind: route_of(busy, kind) for kind in ("race", "coop")},
        "export": busy.export(),
    }


async def main(folder):
    outbox.Agenda.next_delivery = next_delivery
    settings = Settings(database=folder / "doublets.db", _env_file=None)
    async with simulate(lambda: create_bot(settings)) as simulation:
        await simulation.restart(down_for=(BEGINNING - simulation.env.now()).total_seconds())
        # Not the first server, whose ids every simulation takes for its own.
        world = await play(await Server(simulation, settings.database).another())
    TARGET.with_suffix(".json").write_text(json.dumps(world) + "\n")
    TARGET.unlink(missing_ok=True)
    with closing(sqlite3.connect(settings.database)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
        db.execute("VACUUM INTO ?", (str(TARGET),))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
