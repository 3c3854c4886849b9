import re
from dataclasses import replace

import networkx
import pytest

from bot.core.posting.recap import of_day
from bot.i18n import ENGLISH
from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES
from cogs.pictures import route_map
from cogs.pictures.canvas import NIGHT, PANEL, WHITE
from cogs.pictures.route_map.layout import lay_out
from cogs.posting.recap import Extras
from cogs.posting.recap import recap as recap_screen
from tests.cogs.pictures import crowds
from tests.cogs.pictures.pixels import Picture, check_map, link_width
from tests.cogs.play.test_limits import check_limits
from tests.support.server import DAY
from tests.support.words import english_graph


async def test_the_recap_comes_once_before_the_daily(server, alice):
    chains = {
        "Hatter": "cord card ward",
        "Dodo": "cord corm worm",
        "Gryphon": "cord core care card ward",
    }
    await alice.slash("ladder", chain="bold")
    await alice.slash("ladder", chain="cold cord card ward")
    for name, chain in chains.items():
        await server.member(name).slash("ladder", chain=chain)
    quitter = server.member("Quitter")
    await quitter.review("ladder")
    await server.next_day()
    await server.restart()

    _, recap, daily = server.public()
    assert (recap.title, daily.title[:11]) == ("Recap of #1 · Monday 5 January", "Doublets #2")
    assert "5 players · 🔥 Server streak: 1 day" in recap
    groups = "👑 Ace · Dodo and Hatter\n🎯 Par · Alice\n🔷 +2 · Gryphon\n🏳️ Gave up · Quitter\n"
    assert groups in recap
    ways = len(list(networkx.all_shortest_paths(english_graph(4), "cold", "warm")))
    assert f"One of {ways} par routes" in recap
    assert "[CORD](https://en.wiktionary.org/wiki/cord)" in recap
    assert "📖" not in recap
    taken = crowds.route_map(
        4,
        ("COLD CORD CARD WARD WARM", 2),
        ("COLD CORD CORE CARE CARD WARD WARM", 1),
        ("COLD CORD CORM WORM WARM", 1, "Dodo"),
        masked="CORM",
    )
    picture, layout = Picture(await recap.attachment()), lay_out(taken, ENGLISH)
    check_map(picture, layout)
    width = {(*track.upper, *track.lower): link_width(picture, track) for track in layout.tracks}
    assert width["CORM", "WORM"] < width["CARD", "WARD"] < width["COLD", "CORD"]
    assert picture.says("Ladder #1", 16, WHITE, NIGHT) and picture.says("Dodo", 12, WHITE, PANEL)
    alt_text = recap.message.attachments[0].description
    assert "Dodo" in alt_text and "••••" in alt_text and "CORM" not in alt_text + recap.text


async def test_the_groups_are_true_to_hidden_and_banned_players(server, alice):
    bob, cy, cheat = map(server.member, ("Bob", "Cy", "Cheat"))
    await cheat.solve("ladder")
    await server.moderator.slash("puzzles ban", member=cheat.actor)
    await alice.solve("ladder", over_par=1)
    for member in (bob, cy):
        await member.slash("privacy hide")
        await member.solve("ladder", over_par=4)
    await server.next_day()
    recap = server.latest("Recap")
    assert "👑 +1 · Alice · 80 points\n🔷 +3 or more · 2 hidden players\n" in recap
    assert "3 players" in recap and not any(name in recap for name in ("Bob", "Cy", "Cheat"))


@pytest.mark.parametrize("filler", ["*", "🎄"])
async def test_twenty_five_are_named_however_long_their_names(server, filler):
    for number in range(25):
        member = server.member(f"{number:02}{filler * 30}")
        await member.slash("ladder", chain="cord card ward")
        await member.slash("shift", word="dog" if number % 2 else "doh")
    await server.next_day()
    recap = check_limits(server.latest("Recap"))
    assert len(recap.message.embeds[0].description.encode("utf-16-le")) <= 2 * 4096
    assert all(recap.text.count(f"{number:02}{filler * 20}") == 2 for number in range(25))

    found = await of_day(server.bot.runtime, server.guild.id, 1)
    extras = Extras([(), ()], [("Tournament", "x" * 1000)] * 3)
    crowded = recap_screen(found, extras, ENGLISH).card.render(ENGLISH)
    assert len(crowded) <= 6000
    assert all(crowded.description.count(f"{number:02}") >= 2 for number in range(25))


async def test_a_bigger_crowd_is_told_in_numbers(server):
    chains = ["cord card ward"] * 20 + ["cord core care card ward"] * 6
    for number, chain in enumerate(chains):
        await server.member(f"P{number:02}").slash("ladder", chain=chain)
    await server.next_day()
    recap = server.latest("Recap")
    assert "👑 P00, P01, P02, P03, P04, P05 and 14 more · 100 points\n⭐ 20 aces" in recap
    assert "Par ██████████ 20\n+2  ███ 6" in recap and "P25" not in recap


async def test_only_an_unusual_word_is_defined(new_server, monkeypatch):
    ladder = Puzzle("ladder", "bulk", "silk", 2)
    monkeypatch.setattr(GAMES["ladder"], "generate", lambda *_: ladder)
    await new_server.set_up()
    await new_server.member("Ann").slash("ladder", chain="sulk")
    monkeypatch.setattr(GAMES["ladder"], "generate", lambda *_: replace(ladder, goal="ball"))
    await new_server.next_day()
    ladders = new_server.latest("Recap").text.split("🔐")[0]
    assert re.findall(r"📖 (\w+)", ladders) == ["SULK"]


async def test_no_recap_if_nobody_played_or_the_news_is_stale(server, alice):
    await server.next_day()
    await alice.solve("shift")
    await server.restart(down_for=3 * DAY)
    assert len(server.dailies()) == 3 and not server.public("Recap")


@pytest.mark.parametrize("words", ["CARD WORD", "WARM"])
async def test_a_word_blocked_since_is_not_shown(server, alice, words):
    await alice.slash("ladder", chain="cord card ward")
    await server.moderator.slash("dictionary block", words=words)
    await server.next_day()
    recap = server.latest("Recap")
    shown = recap.text + recap.message.attachments[0].description
    assert not any(word in shown for word in words.split()) and "par routes" not in recap
    archived = await alice.slash("archive", game="ladder", number=1)
    assert ("since blocked" in archived) == (words == "WARM")


async def test_a_script_without_a_font_gets_the_routes_as_text(new_server):
    server, words = new_server, "あいう あいえ あかえ さかえ"
    preview = await server.moderator.slash(
        "dictionary upload", file=("kana.txt", words.replace(" ", "\n").encode()), name="Kana"
    )
    await server.moderator.click(preview, "Use")
    await server.configure(games="ladder")
    await server.set_up()
    puzzle, chain = server.today("ladder"), words.split()
    route = chain if puzzle["start"] == chain[0] else chain[::-1]
    await server.member("Ann").slash("ladder", chain=" ".join(route))
    await server.next_day()
    recap = server.latest("Recap")
    assert " → ".join(route) in recap and not recap.message.attachments


async def test_a_recap_reveals_nothing_of_a_puzzle_that_has_come_round_again(new_server):
    server = new_server
    preview = await server.moderator.slash(
        "dictionary upload", file=("a.txt", b"cold cord card"), name="Tiny"
    )
    await server.moderator.click(preview, "Use")
    await server.configure(games="ladder")
    await server.set_up()
    await server.member("Ann").slash("ladder", chain="cord")
    await server.next_day()
    recap = server.latest("Recap")
    assert "👑 Ace · Ann" in recap and "CORD" not in recap and not recap.message.attachments


async def test_a_bug_in_the_recap_does_not_cost_the_daily(server, alice, monkeypatch, caplog):
    monkeypatch.setattr(route_map.picture, "lay_out", lambda *_: 1 / 0)
    await alice.solve("ladder")
    await server.next_day()
    assert len(server.dailies()) == 2 and "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_each_daily_can_have_a_thread_that_takes_the_shares(server, alice):
    await server.configure(threads=True)
    await server.next_day()
    [thread] = server.channel.threads
    await alice.click(await alice.solve("ladder"), "Share")
    assert len(server.public("Alice solved", thread)) == 1 and not server.public("Alice solved")
    await server.bot.get_channel(thread.id).delete()
    bob = server.member("Bob")
    await bob.click(await bob.solve("shift"), "Share")
    assert len(server.public("Bob solved")) == 1
