"""A result that a player was told about is on disk, once, and every player gets an answer."""

import asyncio
import resource
from contextlib import ExitStack
from datetime import timedelta

import pytest

from bot.i18n import ENGLISH
from cogs.framework.replies.interaction_reply import DEFER_AFTER
from cogs.framework.replies.reply import APOLOGY
from tests.loopback import CALLBACK, DROP, until
from tests.loopback.interactions import DEFER_REPLY, DEFER_UPDATE
from tests.process.stage import MONDAY_NOON, WATCH_THE_CLOCK, staged, title_of

TOTALS = "SELECT played, points FROM totals WHERE period = 'all' AND user_id = ?"


async def ask_to_give_up(player):
    return await player.click(await player.click(await player.slash("ladder"), "More…"), "Give up")


async def test_confirmed_results_and_old_buttons_survive_a_kill(location):
    async with staged(database=location) as stage:
        [server] = stage.servers
        chain, ann = stage.solution(server, 1), server.player("ann")
        board = await ann.click(server.dailies[0], "Play ladder")
        form = await ann.click(board, "Type")

        players = [server.player(f"player {index}") for index in range(20)]
        kill = stage.discord.faults.once(
            CALLBACK, after=True, hook=stage.bot.kill, when=lambda call: "Solved" in str(call.body)
        )
        answers = [player.slash("ladder", chain=chain) for player in players]
        await until(lambda: kill.hits or all(answer.result for answer in answers))
        kill.stop()  # If every answer was deferred, it would kill the next process.
        stage.bot.kill()
        await stage.bot.start()

        told = [p for p, answer in zip(players, answers, strict=True) if answer.result]
        assert told and all(len(stage.results(player)) == 1 for player in told)
        assert "Solved" in (await told[0].slash("ladder")).text
        assert "Solved" in (await ann.submit(form, chain)).text


async def test_double_clicks_and_simultaneous_answers_count_once(location):
    async with staged(database=location) as stage:
        [server] = stage.servers
        chain, ann, bob = stage.solution(server, 1), server.player("P1"), server.player("bob")
        form = await ann.click(await ann.slash("ladder"), "Type")
        answers = [ann.slash("ladder", chain=chain) for _ in range(5)]
        await asyncio.gather(*answers, *(ann.submit(form, chain) for _ in range(5)))
        [(_, points)] = stage.results(ann)
        assert points > 0 and stage.rows(TOTALS, ann.id) == [(1, points)]

        board = await ann.slash("ladder")
        presses = [ann.click(board, "Share") for _ in range(5)]
        replies = await asyncio.gather(*presses)
        linked = [
            p for p, r in zip(presses, replies, strict=True) if "already shared" not in r.text
        ]
        await until(lambda: all(press.followups for press in linked))
        assert linked and all("Your card is in" in press.followups[0].text for press in linked)
        await stage.posted(1)
        assert sum("P1 solved" in title_of(post) for post in server.channel.posts) == 1

        question = await ask_to_give_up(bob)
        await asyncio.gather(*(bob.click(question, "Yes, give up") for _ in range(5)))
        assert stage.results(bob) == [(1, 0)] and stage.rows(TOTALS, bob.id) == [(1, 0)]


async def test_an_answer_at_closing_time_belongs_to_one_day(location):
    async with staged(database=location) as stage:
        [server], clock = stage.servers, stage.discord.clock
        chain, nine = stage.solution(server, 1), MONDAY_NOON + timedelta(hours=21)
        early, late, *racing = players = [server.player(f"p{index}") for index in range(22)]
        forms = {
            player.id: await player.click(await player.slash("ladder"), "Type")
            for player in players
        }

        def answer(player):
            return player.submit(forms[player.id], chain)

        with stage.holding(f"open_next_day-{server.id}"):
            clock.set(nine - timedelta(minutes=5))
            assert "Solved" in (await answer(early)).text
            clock.set(nine)
            assert "has closed" in (await answer(late)).text, "even before the next is posted"
            assert stage.results(late) == []

            clock.set(nine - timedelta(minutes=5))
            answers = [answer(player) for player in racing[:10]]
            await answers[0]
            answers += [answer(player) for player in racing[10:]]
            clock.set(nine)
        replies = await asyncio.gather(*answers)
        await stage.posted(2)
        for player, reply in zip(racing, replies, strict=True):
            solved = "Solved" in reply.text
            assert solved or "has closed" in reply.text
            assert [number for number, _ in stage.results(player)] == [1] * solved


async def test_busy_workers_defer_and_a_bug_apologises():
    assert DEFER_AFTER < 3
    async with staged() as stage:
        [server] = stage.servers
        players = [server.player(f"player {index}") for index in range(6)]
        questions = [await ask_to_give_up(each) for each in players]
        with stage.holding("workers"):
            clicks = [p.click(q, "Yes, give up") for p, q in zip(players, questions, strict=True)]
            await asyncio.gather(*(click.acknowledged() for click in clicks))
            command = players[0].slash("ladder")
            await command.acknowledged()
        assert {click.response_type for click in clicks} == {DEFER_UPDATE}
        assert command.response_type == DEFER_REPLY
        assert all("Solution" in reply.text for reply in await asyncio.gather(*clicks, command))

        with stage.holding("bug"):
            reply = await players[0].slash("ladder")
        assert reply.text == APOLOGY.render(ENGLISH) and reply.ephemeral
        assert "Traceback" in stage.bot.log and "a planted bug" in stage.bot.log
        assert "Solution" in (await players[0].slash("ladder")).text


async def test_a_post_can_be_played_before_it_is_recorded_and_a_lost_refusal_is_no_bug(location):
    async with staged(database=location) as stage:
        [server] = stage.servers
        ann, bob = server.player("ann"), server.player("bob")
        with stage.holding(f"record_post-{server.id}") as reached:
            stage.discord.clock.advance(days=1)
            await until(reached)
            answer = ann.slash("ladder", chain=stage.solution(server, 2))
            board = bob.slash("shift")
            await asyncio.gather(answer.acknowledged(), board.acknowledged())
        assert "Solved" in (await answer).text and "Shift #2" in (await board).text

        await server.moderator.slash("puzzles pause")
        stage.discord.clock.advance(days=1)
        stage.discord.faults.once(CALLBACK, DROP, times=2)  # The first is retried.
        ann.slash("ladder")
        await until(lambda: "Couldn't reply" in stage.bot.log)
        assert "Traceback" not in stage.bot.log


async def check_that_the_bot_outlasts(stage, trouble, complaint):
    [server] = stage.servers
    ann, chain = server.player("ann"), stage.solution(server, 1)
    with trouble():
        assert (await ann.slash("ladder", chain=chain)).text == APOLOGY.render(ENGLISH)
        assert "Traceback" in stage.bot.log and complaint in stage.bot.log
        assert "Ladder #1" in (await ann.slash("ladder")).text, "reading still works"
    assert stage.results(ann) == []
    assert "Solved" in (await ann.slash("ladder", chain=chain)).text

    # Now it strikes between sending a post and recording it.
    with ExitStack() as troubled:
        with stage.holding(f"record_post-{server.id}") as reached:
            stage.discord.clock.advance(days=1)
            await until(reached)
            troubled.enter_context(trouble())
        await until(lambda: "Failed to serve" in stage.bot.log)
        stage.discord.clock.advance(minutes=10)
    await stage.posted(2)
    assert server.numbers == [1, 2] and len(stage.results(ann)) == 1
    assert stage.rows("PRAGMA integrity_check") == [("ok",)]


async def test_a_locked_database_gets_an_apology_and_the_bot_carries_on():
    impatient = WATCH_THE_CLOCK | {"bot.db.sqlite.session.LOCK_WAIT_SECONDS": 0.1}
    async with staged(constants=impatient) as stage:
        await check_that_the_bot_outlasts(stage, stage.database_locked, "database is locked")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_gets_an_apology_and_the_bot_carries_on():
    async with staged() as stage:
        await check_that_the_bot_outlasts(stage, stage.disk_full, "disk I/O error")
