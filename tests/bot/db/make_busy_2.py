"""Stops the release of format 2 in the middle of everything, as `formats/2-busy.*`.

Run it as a file from a checkout of that release: `PYTHONPATH=. python PATH/make_busy_2.py`.
"""

# ruff: noqa: I001
import asyncio
import gzip
import json
import subprocess
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.app import create_bot
from bot.cli.demo.simulation import simulate
from bot.config import Settings
from bot.services.outbox import outbox, policy
from bot.services.servers import membership
from bot.storage.postgres.transfer import transfer
from bot.storage.sqlite.copies import copy_database
from cogs.delivery.handlers import HANDLERS
from cogs.delivery.sender import Sender
from tests.support.postgres import Postgres, program
from tests.support.server import DAY, Member, Server, ladder_route

TARGET = Path(__file__).with_name("formats") / "2-busy.sqlite"
BEGINNING = datetime(2026, 1, 31, 12, 40, tzinfo=UTC)
KINDS = {subject.kind for subject in HANDLERS}
held, let_through = {"thread"}, {}
unconfirmed = set()
"""Servers and kinds of post that Discord takes, though the bot never hears so."""


def next_delivery(agenda, now, under_way=()):
    def is_free(each):
        kind = each.subject.kind
        return not each.failures and (
            kind not in held or kind in let_through.get(each.guild_id, ())
        )

    found = policy.next_delivery(agenda.waiting, under_way, now)
    waiting = [each for each in agenda.waiting if is_free(each)]
    in_line = [each for each in agenda.waiting if isinstance(each.subject, policy.IN_ORDER)]
    return found and next((e for e in waiting if e.due_at <= now and e not in in_line[1:]), None)


async def send_once(sender, *place, real=Sender.send_once, **options):
    message = await real(sender, *place, **options)
    if (sender._delivery.guild_id, sender._delivery.subject.kind) in unconfirmed:
        raise OSError("the connection dropped")
    return message


def route_of(server, mode):
    query = "SELECT start, goal FROM puzzles WHERE mode = ? ORDER BY id"
    return ladder_route(*server.query(query, mode)[0])


async def queue(server, command, **options):
    await server.moderator.click(await server.moderator.slash(command, **options), "Queue")


async def begin_everything(server, team, people):
    ann, bob, cy, cheat, gone, shy = people.values()
    moderator, boards = server.moderator, {}
    await queue(server, "queue ladder", date="today", start="cold", end="warm")
    await queue(server, "queue shift", date="tomorrow", word="star")
    reminder = await server.plain_role("Puzzlers", mentionable=True)
    await server.configure(shift_length=4, threads=True, solvers_room=True, reminder_role=reminder)
    await server.set_up()
    await moderator.slash(
        "tournament create", name="Cup", first="today", last="friday", team_1=team
    )
    await ann.slash("ladder", chain="cord")
    boards["ladder"] = await ann.slash("hint", game="ladder")
    boards["shift"] = await bob.click(await bob.slash("hint", game="shift"), index=0)
    await cy.click(await cy.solve("ladder", over_par=1), "Share")
    await shy.slash("privacy hide")
    for member in (moderator, cheat, gone, shy):
        await member.solve("ladder")
    await moderator.slash("puzzles void", member=cheat.actor, game="ladder")
    await gone.slash("remind")
    await ann.slash("coop")
    await bob.slash("coop", word=route_of(server, "coop")[1])
    await cy.slash("challenge", start="cat", end="dog")
    await ann.slash("race", game="ladder", minutes=30)
    await bob.click(server.latest("race #"), "Join")
    await ann.click(server.latest("race #"), "Start now")
    return boards


async def play_the_shared_daily(follower, eve, zoe):
    await follower.follow()
    await eve.slash("ladder", chain=follower.answer("ladder").split()[1])
    await eve.solve("shift")
    await zoe.solve("ladder")
    await zoe.slash("privacy world")
    await zoe.slash("remind")


async def play(busy):
    names = ["late", "unsure", "recapped", "moved", "stuck", "follower"]
    servers = {"busy": busy} | {name: await busy.another() for name in names}
    _, late, unsure, recapped, moved, stuck, follower = servers.values()
    champion, dee, fay = (
        await late.plain_role("Champion"),
        late.member("Dee"),
        recapped.member("Fay"),
    )
    for server in (late, unsure, recapped):
        await server.set_up(time="12:30")
    await late.configure(champion_role=champion)
    await late.moderator.slash("tournament create", name="Old", first="today", last="today")
    await late.moderator.slash("tournament create", name="New", first="tomorrow", last="friday")
    await queue(late, "queue ladder", date="tomorrow", start="cold", end="warm")
    await late.moderator.slash("dictionary block", words="warm")
    await dee.solve("ladder")
    await fay.solve("ladder")
    await busy.restart(down_for=DAY - 900)

    team = await busy.plain_role("Hearts")
    names = ("Ann", "Bob", "Cy", "Cheat", "Gone", "Shy")
    people = {name: Member(busy, busy.add_player(name, team)) for name in names}
    boards = await begin_everything(busy, team, people)
    eve, zoe, gus = follower.member("Eve"), follower.member("Zoe"), moved.member("Gus")
    await play_the_shared_daily(follower, eve, zoe.in_dm())
    await moved.set_up()
    await stuck.set_up()

    held.update(KINDS)
    for server, kind in ((unsure, "daily"), (recapped, "recap"), (moved, "share")):
        let_through[server.guild.id] = {kind}
        unconfirmed.add((server.guild.id, kind))
    await gus.click(await gus.solve("ladder"), "Share")
    await people["Shy"].click(await people["Shy"].slash("ladder"), "Share")
    await people["Cy"].solve("ladder")
    await people["Cy"].solve("shift")
    await people["Gone"].click(await people["Gone"].slash("privacy delete"), "Yes, delete")
    await people["Bob"].slash("challenge", start="head", end="tail")
    await busy.configure(time="10:00")
    await stuck.moderator.slash("puzzles replace", game="shift")
    channels = {moved.channel.id: moved.guild.id}
    moved.channel = moved.guild.create_text_channel("elsewhere")
    await moved.set_up()
    await busy.wait(360)
    busy.bot.runtime.now = lambda: busy.env.now().timestamp()  # Only the bot sees simulated time.
    await outbox.postpone_day(busy.bot.runtime, stuck.guild.id, outbox.faults.NO_FAIR_PUZZLE)
    servers["new"] = await busy.another()
    await membership.joined(busy.bot.runtime, servers["new"].guild.id)
    waiting = {kind for (kind,) in busy.query("SELECT kind FROM deliveries")}
    assert waiting == KINDS - {"retitled"}, KINDS - waiting

    people |= {"Dee": dee, "Fay": fay, "Eve": eve, "Zoe": zoe, "Gus": gus, "Setter": busy.moderator}
    channels |= {each.channel.id: each.guild.id for each in servers.values()}
    backend = busy.env.backend
    return {
        "stopped_at": busy.env.now().timestamp(),
        "servers": {name: [each.guild.id, each.channel.id] for name, each in servers.items()},
        "channels": channels,
        "threads": busy.query("SELECT thread_id FROM rooms")[0],
        "roles": {"champion": champion.id, "team": team.id},
        "members": {name: [each.server.guild.id, each.id] for name, each in people.items()},
        "posts": [
            {"id": each.id, "channel": at, "embeds": each.embeds, "components": each.components}
            for at in channels
            for each in backend.messages.get(at, {}).values()
            if each.embeds and not each.flags & 64
        ],
        "boards": {
            name: [row.to_dict() for row in each.message.components]
            for name, each in boards.items()
        },
        "routes": {mode: route_of(busy, mode) for mode in ("race", "coop")},
        "exports": {name: each.export() for name, each in servers.items()},
    }


async def main(folder):
    outbox.Agenda.next_delivery, Sender.send_once = next_delivery, send_once
    settings = Settings(database=folder / "doublets.db", _env_file=None)
    async with simulate(lambda: create_bot(settings)) as simulation:
        await simulation.restart(down_for=(BEGINNING - simulation.env.now()).total_seconds())
        # Not the first server, whose ids every simulation takes for its own.
        world = await play(await Server(simulation, settings.database).another())
    TARGET.with_suffix(".json").write_text(json.dumps(world) + "\n")
    copy_database(settings.database, TARGET)
    with Postgres() as postgres:
        transfer(TARGET, url := postgres.new_database(with_tables=False))
        dump = subprocess.check_output([program("pg_dump"), "--no-owner", url.secret])
    TARGET.with_suffix(".sql.gz").write_bytes(gzip.compress(dump, mtime=0))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
