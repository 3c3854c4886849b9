"""A visit to every command, button, form and delivery that reads no words on the way.

Names and the dictionary are in Cyrillic, so nothing that a member supplies looks like English.
"""

import re
from importlib import import_module
from pathlib import Path
from string import ascii_lowercase

from discord import Permissions

from bot.puzzles.games import GAMES
from tests.support.server import DAY, HOUR, Member, Visitor, ladder_route, lock_word
from tests.support.words import english, english_graph

ALPHABET = "абвгдежзиклмнопрстуфхцчшэю"
_TO_CYRILLIC = str.maketrans(ascii_lowercase, ALPHABET)
_TO_LATIN = str.maketrans(ALPHABET, ascii_lowercase)


def cyrillic(text):
    return text.translate(_TO_CYRILLIC)


def latin(text):
    return text.lower().translate(_TO_LATIN)


def action_of(custom_id):
    return re.split("[:#]", custom_id)[0]


async def press(member, seen, action, index=0):
    """By the start of the custom id, since labels change with the language."""
    if not seen.indexes(action) and seen.indexes("more"):
        seen = await member.more(seen)
    places = seen.indexes(action)
    assert places, f"no {action} in {seen}"
    return await member.click(seen, index=places[index])


async def visit_features(stage, *args):
    """A feature's folder may have a tour.py, with a function for each stage that it joins."""
    for path in sorted(Path(__file__).parent.glob("*/tour.py")):
        if step := getattr(import_module(f"tests.cogs.{path.parent.name}.tour"), stage, None):
            await step(*args)


class Tour:
    def __init__(self, server):
        self.server, self.moderator = server, server.moderator
        self.ann, self.bob, self.cy = map(server.member, ("Аня", "Боря", "Вера"))
        self.words = {word for word in english().common if len(word) in (3, 4)}

    async def take(self):
        await self.join()
        await self.choose_words()
        await self.set_up()
        await self.plan()
        await self.play()
        await self.try_every_game()
        await self.train()
        await self.chat()
        await self.play_together()
        await self.edit_words()
        await self.correct()
        await self.end_the_season()
        await self.keep_private()
        await self.break_down()

    def posted(self, action):
        return [
            post
            for post in self.server.public()
            if any(action_of(each.custom_id) == action for each in post.buttons)
        ][-1]

    def route(self):
        puzzle = self.server.today("ladder")
        return [*map(cyrillic, ladder_route(latin(puzzle["start"]), latin(puzzle["end"])))]

    def unknown_word(self):
        start = latin(self.server.today("ladder")["start"])
        return next(cyrillic(w) for c in "qxz" if (w := start[:3] + c) not in self.words)

    async def give_up(self, member, *games):
        for game in games:
            await press(member, await press(member, await member.slash(game), "giveup"), "giveup")

    async def upload(self, name, lines):
        file = ("список", "\n".join(lines).encode())
        return await self.moderator.slash(
            "dictionary upload", file=file, name=name, alphabet=ALPHABET
        )

    async def join(self):
        await self.server.invite_the_bot()
        shown = await press(self.ann, self.posted("help"), "help")
        for page in range(2):
            await press(self.ann, shown, "help", page)

    async def choose_words(self):
        slash = self.moderator.slash
        await slash("dictionary history")
        await slash("puzzles status")
        await self.ann.slash("ladder")
        await self.ann.slash("puzzles pause")
        lines = [*map(cyrillic, sorted(self.words)), "аб", "аб вг", "Абвгд", "а1бв", "а" * 50]
        await press(self.moderator, await self.upload("Наш", lines), "upload")
        await slash("dictionary upload", file=("фото", b"\x89PNG\r\n\x1a\n\0"), name="Фото")
        await slash("dictionary list")

    async def set_up(self):
        server = self.server
        await server.configure(
            ladder_length=4,
            shift_length=3,
            threads=True,
            solvers_room=True,
            champion_role=await server.plain_role("Чемпион"),
            reminder_role=await server.plain_role("Игроки"),
        )
        powerful = await server.plain_role("Стража", permissions=Permissions(kick_members=True))
        await press(self.moderator, await server.configure(reminder_role=powerful), "makerole")
        await server.set_up(time="ой")
        await server.set_up(timezone="ой")
        server.channel, first = server.guild.create_text_channel("игры"), server.channel
        await server.set_up()
        server.channel = first
        await server.set_up()
        for command in ("pause", "resume", "status", "settings"):
            await self.moderator.slash(f"puzzles {command}")

    async def plan(self):
        moderator, slash = self.moderator, self.moderator.slash
        await slash("queue list")
        ends = {"start": cyrillic("cold"), "end": cyrillic("warm")}
        await slash("queue ladder", date="yesterday", **ends)
        await press(moderator, await slash("queue ladder", date="friday", **ends), "unqueue")
        lock = await slash("queue shift", date="friday", word=cyrillic("owl"), title="Сова")
        await press(moderator, lock, "enqueue")
        words = cyrillic("snow star tree gift elf bell toy card cake wish sled ivy mistletoe")
        theme = await slash(
            "queue theme", first="tomorrow", last="16 Jan", words=words, title="Зима"
        )
        theme = await press(moderator, theme, "themepage", -1)
        theme = await moderator.choose(theme, theme.selects[0].options[0].label)
        await press(moderator, theme, "enqueue")
        listed = await press(moderator, await slash("queue list"), "calendar", -1)
        for action in ("theme", "handpick"):
            await press(moderator, listed, action)
        await self.look_at_the_queue()
        await slash("queue remove", date="friday")

        team = await self.server.plain_role("Совы")
        self.owl = owl = Member(self.server, self.server.add_player("Даша", team))
        await visit_features("plan", self, team)
        await owl.slash("ladder", chain=" ".join(self.route()))
        await visit_features("play", self)

    async def look_at_the_queue(self):
        role = await self.server.plain_role("Судьи", permissions=Permissions(manage_guild=True))
        second = Member(self.server, self.server.add_player("Женя", role))
        listed = await second.slash("queue list")
        seen = await second.choose(listed, listed.selects[0].options[1].label)
        for action in ("peek", "reveal", "dropday", "dropit"):
            seen = await press(second, seen, action)

    async def play(self):
        ann, bob, cy, route = self.ann, self.bob, self.cy, self.route()
        board = await press(ann, self.posted("play"), "play")
        for text in (self.unknown_word(), route[-1], route[0], "аб", "1", route[1]):
            board = await ann.submit(await press(ann, board, "type"), text)
        await press(ann, await press(ann, board, "keypad"), "move", -1)
        board = await ann.slash("ladder")
        for action in ("move", "hint", "hint", "plain", "plain", "giveup", "board"):
            board = await press(ann, board, action)
        board = await ann.slash("ladder", chain=" ".join(route))
        await press(ann, board, "share")
        await ann.review("ladder")

        await bob.slash("ladder", chain=" ".join([*route[:2], *route]))
        await bob.review("ladder")
        await press(bob, await bob.slash("ladder"), "routes")
        board = await press(bob, await bob.slash("help"), "today", 1)
        for action in ("dial", "hint", "hint", "type"):
            shown = await press(bob, board, action)
            board = shown if action != "type" else await bob.submit(shown, "ююю")
        start = latin(self.server.today("shift")["start"])
        word = lock_word(start, words=self.words)
        further = min(each for each in self.words if len(each) == len(start) and each != word)
        board = await press(bob, await bob.slash("shift", word=cyrillic(further)), "try")
        await press(bob, board, "share")
        board = await press(bob, await bob.slash("shift", word=cyrillic(word)), "sweep")
        await press(bob, await press(bob, board, "dial"), "giveup")
        await bob.review("shift")
        await press(bob, await bob.slash("shift"), "room")

        await press(cy, await cy.slash("ladder", chain=self.unknown_word()), "appeal")
        board = await cy.slash("hint", game="shift")
        await press(cy, await press(cy, board, "giveup"), "giveup")

    async def try_every_game(self):
        """Presses one button of each kind on its board."""
        member = self.server.member("Галя")
        for game in GAMES:
            board = await member.slash(game)
            actions = (action_of(each.custom_id) for each in board.buttons if not each.disabled)
            for action in dict.fromkeys(actions):
                board = await member.slash(game)
                usable = [action_of(b.custom_id) * (not b.disabled) for b in board.buttons]
                if action in usable:
                    await member.click(board, index=usable.index(action))

    async def train(self):
        ann = self.ann
        for game, length in (("ladder", 4), ("shift", 3)):
            board = await ann.slash("practice", game=game, length=length, difficulty="easy")
            board = await press(ann, await press(ann, board, "giveup"), "giveup")
            await press(ann, board, "practice")
        for _ in range(2):
            board = await ann.slash("practice", game="shift")
        await press(ann, board, "rated")
        await ann.slash("stats")
        await ann.slash("practice", game="ladder", length=7)
        await ann.slash("archive", game="ladder", number=1)
        for member in (ann, self.cy):
            await member.slash("solve", start=cyrillic("cold"), end=cyrillic("warm"))
        await ann.slash("solve", start=cyrillic("cat"), end=cyrillic("warm"))
        for word in (cyrillic("cat"), "ююю"):
            await ann.slash("define", word=word)

    async def chat(self):
        cy = self.cy
        await press(cy, await cy.chat("ladder"), "chat")
        await press(cy, await cy.chat("hint ladder"), "chathint")
        for text in (
            f"ladder {self.route()[1]}",
            "help",
            "leaderboard",
            "practice",
            "undo",
            "ой",
            "",
        ):
            await cy.chat(text)

    async def play_together(self):
        ann, bob = self.ann, self.bob
        await ann.slash("race", game="ladder", difficulty="easy")
        await press(bob, self.posted("startrace"), "race")
        await press(ann, self.posted("startrace"), "startrace")
        await self.server.wait(5)
        board = await press(ann, self.posted("race"), "race")
        await press(ann, await press(ann, board, "giveup"), "giveup")

        await ann.slash("coop")
        await bob.slash("coop")
        [(start,)] = self.server.query("SELECT start FROM puzzles ORDER BY id DESC LIMIT 1")
        step = cyrillic(min(english_graph(len(start), "common")[latin(start)]))
        for text in ("юююю", step):
            await bob.submit(await press(bob, self.posted("coopform"), "coopform"), text)
        await self.server.wait(10)
        await press(bob, self.posted("coopundo"), "coopundo")

        await ann.slash("challenge", start=cyrillic("cat"), end=cyrillic("dog"))
        board = await press(bob, self.server.public()[-1], "play")
        await bob.submit(await press(bob, board, "type"), cyrillic("cot dot dog"))
        await self.server.wait(HOUR)
        for racer in (ann, bob):
            await press(racer, self.posted("rematch"), "rematch")

    async def edit_words(self):
        moderator, slash = self.moderator, self.moderator.slash
        waiting = await press(moderator, await slash("puzzles panel"), "appeals")
        await slash("dictionary appeals")
        await press(moderator, waiting, "decide")
        await slash("dictionary add", words=f"ююю {cyrillic('cat')} а1")
        await slash("dictionary block", words=f"{cyrillic('warm')} эээ")
        for word in ("ююю", cyrillic("warm"), cyrillic("cat"), "эээ", "я"):
            await slash("dictionary check", word=word)
        await slash("dictionary rollback")
        await slash("dictionary rollback", version=2)
        for letter in ALPHABET[:10]:
            await slash("dictionary add", words=f"юю{letter}")
        await press(moderator, await slash("dictionary history"), "history", -1)
        await slash("dictionary export")
        for command in ("use", "delete"):
            for name in ("Наш", "Чужой"):
                await slash(f"dictionary {command}", name=name)

    async def correct(self):
        await self.moderator.slash("puzzles replace", game="shift")
        for period in ("today", "all", "month"):
            table = await self.ann.slash("leaderboard", period=period)
        await press(self.ann, await press(self.ann, table, "ranks"), "postranks")
        await self.ann.slash("champions")

    async def end_the_season(self):
        ann, old_post = self.ann, self.posted("today")
        await ann.slash("remind")
        await self.server.configure(scoring="strict")
        await self.give_up(self.owl, "shift")
        await self.server.next_day()
        await self.give_up(self.owl, *GAMES)
        await ann.slash("archive", game="ladder", number=1)
        await press(ann, await ann.slash("archive"), "archive")
        await press(ann, old_post, "today")
        await self.server.restart(down_for=30 * DAY)
        await press(ann, self.posted("champions"), "champions")
        await self.give_up(self.owl, *GAMES)
        for member in (self.owl, ann, self.bob):
            await member.slash("stats")
            await self.moderator.slash("puzzles void", member=member.actor, game="ladder", number=1)
        await self.look_into(ann)
        await visit_features("finish", self)
        await self.moderator.slash("puzzles export", first="2026-01-01")
        await self.moderator.slash("puzzles export", first="ой")

    async def look_into(self, member):
        slash, whom = self.moderator.slash, {"member": member.actor}
        await slash("puzzles unvoid", **whom, game="ladder", number=1)
        await slash("puzzles audit", **whom)
        await slash("puzzles ban", **whom)
        for command in ("ladder", "stats", "leaderboard"):
            await member.slash(command)
        await slash("puzzles unban", **whom)
        await slash("puzzles insights")
        await slash("queue list")

    async def keep_private(self):
        ann = self.ann
        hidden = await ann.slash("privacy hide")
        await ann.slash("leaderboard", period="all")
        await self.bob.slash("stats", member=ann.actor)
        await press(ann, hidden, "unhide")
        await ann.slash("privacy export")
        await press(ann, await ann.slash("privacy delete", everywhere=True), "cancel")
        await press(ann, await ann.slash("privacy delete"), "erase")

    async def break_down(self):
        server = self.server
        await server.bot.get_channel(server.channel.id).delete()
        await server.next_day()
        await server.wait(2 * HOUR)
        owner = Visitor(server, server.guild.owner)
        await press(owner, owner.messages()[-1], "status")
        self.moderator.channel = server.guild.create_text_channel("новый")
        audit = await self.moderator.slash("puzzles audit", member=self.owl.actor)
        await press(self.moderator, audit, "audit", -1)
        await self.moderator.slash("puzzles status")
        await self.moderator.slash("puzzles panel")
        await press(self.moderator, await self.moderator.slash("help"), "panel")
