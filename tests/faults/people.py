"""The run's players. A person is a dict of their player in each server that they are in."""

import asyncio
from contextlib import suppress
from functools import partial

from tests.loopback import until

from .record import Answer

# The run limits the whole day.
_wait = partial(until, timeout=float("inf"), every=0.1)


def people_of(servers):
    """A server has one of its own, and a traveller in common with the server on either side."""
    for index, server in enumerate(servers):
        yield {server: server.player("local")}
        traveller, neighbour = server.player(f"traveller {index:04}"), servers[index - 1]
        yield {neighbour: neighbour.player(user=traveller.user), server: traveller}


async def posted(number, *servers):
    await _wait(lambda: all(number in server.numbers for server in servers))


async def play(stage, record, rng, person):
    """Each game is tried at one instant at most, so that no second try can hide a lost result."""
    number = len(record.days)

    async def answer(server, game, text, shares):
        player = person[server]
        sent = player.slash(game, **{"chain" if game == "ladder" else "word": text})
        record.answers.append(Answer(server, player.id, number, game, sent))
        with suppress(TimeoutError):  # It may have gone down with the bot.
            board = await asyncio.wait_for(sent.answer(), 1)
            if shares and "Solved" in board.text:
                player.click(board, "Share")

    # A traveller becomes known in both servers on the first day, which is calm, and plays in
    # only one on the second. So even the shortest run has a double press and a copy.
    must_play = number <= 2 and len(person) > 1
    for game in rng.sample(("ladder", "shift"), rng.randint(must_play, 2)):
        everywhere = number == 1 if must_play else rng.random() < 0.5
        places = list(person) if everywhere else [rng.choice(list(person))]
        await posted(number, *places)
        await asyncio.sleep(rng.uniform(0, 0.5))
        await _wait(lambda: stage.bot.ready)
        texts = {server: stage.solution(server, number, game) for server in places}
        await asyncio.gather(*(answer(s, game, texts[s], rng.random() < 0.1) for s in places))
