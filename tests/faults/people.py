"""The run's players. A person is a dict of their player in each server that they are in."""

import asyncio
from contextlib import suppress

from . import rooms
from .record import Answer


def people_of(servers):
    """A server has one of its own, and a traveller in common with the server on either side."""
    for index, server in enumerate(servers):
        yield {server: server.player("local")}
        # A name with a word in it may be withheld, and then two cards would have one title.
        traveller, neighbour = server.player(f"T{index:04}"), servers[index - 1]
        yield {neighbour: neighbour.player(user=traveller.user), server: traveller}


async def play(stage, record, rng, person):
    """Each game is tried at one instant at most, so that no second try can hide a lost result."""
    number, patience = len(record.days), 30 if record.days[-1].plan.calm else 1
    # They may press for the room after one game of two, which is too soon.
    joins = number == 1 or rng.random() < 0.5

    async def answer(server, game, text, shares):
        player = person[server]
        sent = player.slash(game, **{"chain" if game == "ladder" else "word": text})
        record.answers.append(Answer(server, player.id, number, game, sent))
        with suppress(TimeoutError):  # It may have gone down with the bot.
            board = await asyncio.wait_for(sent.answer(), patience)
            if shares and any(control["label"] == "Share" for control in board.controls):
                player.click(board, "Share")
            if joins:
                for label in (rooms.BUTTON, rooms.ENDING_A_SWEEP):
                    if any(control["label"] == label for control in board.controls):
                        pressed = player.click(board, label)
                        record.room_presses.append(rooms.Press(server, player.id, number, pressed))
                        board = await asyncio.wait_for(pressed.answer(), patience)

    def solutions(places, game):
        if stage.fleet.serves(*places) and stage.has_opened(number, *places):
            return {server: stage.solution(server, number, game) for server in places}
        return None

    # A traveller becomes known in both servers on the first day, which is calm, and plays in
    # only one on the second. So even the shortest run has a double press and a copy.
    must_play = number <= 2 and len(person) > 1
    for game in rng.sample(
        ("ladder", "shift"), 2 if number == 1 and must_play else rng.randint(must_play, 2)
    ):
        everywhere = number == 1 if must_play else rng.random() < 0.5
        places = list(person) if everywhere else [rng.choice(list(person))]
        await stage.daily_posted(number, *places)
        await asyncio.sleep(rng.uniform(0, 0.5))
        while not (texts := await stage.store.ask(solutions, places, game)):
            # Not all at the instant of a restart, or one more kill would take the day's answers.
            await asyncio.sleep(rng.uniform(0, 1.5))
        await asyncio.gather(*(answer(s, game, texts[s], rng.random() < 0.1) for s in places))
