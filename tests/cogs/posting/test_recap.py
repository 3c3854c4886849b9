import networkx
import pytest

from bot.i18n import ENGLISH
from cogs.pictures import route_map
from cogs.pictures.canvas import NIGHT, PANEL, WHITE
from cogs.pictures.route_map.layout import lay_out
from tests.cogs.pictures import crowds
from tests.cogs.pictures.pixels import Picture, check_map, link_width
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
    await quitter.click(await quitter.slash("review", game="ladder"), "Lock and review")
    await server.next_day()
    await server.restart()

    _, recap, daily = server.public()
    assert (recap.title, daily.title[:11]) == ("Recap of #1 · Monday 5 January", "Doublets #2")
    assert "5 players · 🔥 Server streak: 1 day" in recap
    assert "👑 Dodo and Hatter · 100 points · no slips\n⭐ 2 aces" in recap
    assert "Par     ███ 3\n+2      █ 1\nGave up █ 1" in recap
    ways = len(list(networkx.all_shortest_paths(english_graph(4), "cold", "warm")))
    assert f"One of {ways} par routes" in recap
    assert "[CORD](https://en.wiktionary.org/wiki/cord)" in recap
    assert "📖 CORD · a line made of twisted fibers" in recap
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
    assert "👑 Ann" in recap and "CORD" not in recap and not recap.message.attachments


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
    await alice.click(await alice.solve("shift"), "Share")
    assert len(server.public("Alice solved")) == 1
