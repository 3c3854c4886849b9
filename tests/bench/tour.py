"""One server's visit to every command and button, through the real process, with a stopwatch."""

import re
from collections import defaultdict

from tests.loopback import Upload, until
from tests.loopback.guilds import User
from tests.loopback.messages import Message
from tests.support.themes import CHRISTMAS
from tests.support.words import english, english_graph

from . import crowd
from .history import FIRST_PLAYER, todays_answer, todays_start

_SMALL_UPLOAD = 3000
# These answer in bare text, as a refusal does.
_SAYS = {
    "/challenge": "is on",
    "/coop": "is on",
    "/dictionary upload": "Reading your list",
    "/puzzles ban": "is banned",
    "/puzzles replace": "new puzzle",
    "/puzzles unban": "is back",
    "/puzzles unvoid": "Restored",
    "/puzzles void": "Struck",
    "/race": "is on",
    "/remind": "🔔",
    "[appeal]": "Thanks",
    "[cancel]": "Cancelled",
    "[coopundo]": "is in",
    "[coopword]": "is in",
    "[erase]": "deleted",
    "[leaveworld]": "is off",
    "[makerole]": "role now",
    "[race]": "You're in",
    "[rematch]": "is on",
    "[startrace]": "You're in",
    "[remindme]": "🔔",
    "[room]": "<#",
    "[stopdm]": "is off",
    "[stopreminders]": "are off",
    "[unhide]": "again",
}


def _action_of(custom_id):
    return re.split("[:#]", custom_id)[0]


def _buttons(message, action):
    ids = [each["custom_id"] for each in message.controls if not each.get("disabled")]
    return [each for each in ids if _action_of(each) == action]


class Tour:
    """An answer must be a card, a form or a file, or else say what is expected."""

    def __init__(self, discord, server):
        self.discord, self.server, self.guild = discord, server, discord.guilds[server.id]
        self.times = defaultdict(float)
        """The longest that each took."""
        powers = "manage_roles", "create_private_threads", "manage_threads"
        self.guild.give_bot_role(self.guild.add_role("Helper", *powers))
        self.moderator = discord.player(self.guild, permissions=["manage_guild", "manage_roles"])
        self.veteran = discord.player(self.guild, user=User("Player 0", id=FIRST_PLAYER))
        self.ann, self.bob, self.cy = (self.player(name) for name in ("ann", "bob", "cy"))
        self.route = [todays_start(server, "ladder"), *todays_answer(server, "ladder").split()]

    def player(self, name="player"):
        return self.discord.player(self.guild, name)

    async def before_each(self):
        pass

    async def _time(self, name, send):
        await self.before_each()
        seconds, reply = await crowd.waited(send())
        self.times[name] = max(self.times[name], seconds)
        if isinstance(reply, Message):
            says = _SAYS.get(name)
            assert crowd.is_card(reply) or (says and says in reply.text), (name, reply.text)
        return reply

    async def slash(self, player, command, /, **options):
        return await self._time(f"/{command}", lambda: player.slash(command, **options))

    async def moderate(self, command, /, **options):
        return await self.slash(self.moderator, command, **options)

    async def complete(self, command, /, **options):
        send = self.moderator.autocomplete
        await self._time(f"typing /{command}", lambda: send(command, **options))

    async def press(self, player, message, action, index=0):
        if not _buttons(message, action) and _buttons(message, "more"):
            message = await self.press(player, message, "more")
        found = _buttons(message, action)
        assert found, f"no {action} on {message}"
        return await self._time(f"[{action}]", lambda: player.click(message, found[index]))

    async def press_old(self, player, custom_id):
        """A button on a message that only another day, or a longer list, would bring."""
        message = self.discord.messages.draft(player.channel, self.discord.user)
        button = {"type": 2, "style": 2, "label": "Old", "custom_id": custom_id}
        message.write({"content": "Old", "components": [{"type": 1, "components": [button]}]}, [])
        return await self.press(player, message, _action_of(custom_id))

    async def submit(self, player, form, text):
        name = f"[{_action_of(form.custom_id)}]"
        return await self._time(name, lambda: player.submit(form, text))

    async def fill(self, player, form, *answers):
        name = f"[{_action_of(form.custom_id)}]"
        return await self._time(name, lambda: player.fill(form, *answers))

    async def choose(self, player, message, action, value):
        """`value` is an option's, or an id."""
        [menu, *_] = _buttons(message, action)
        return await self._time(f"[{action}]", lambda: player.click(message, menu, str(value)))

    async def posted(self, action):
        def newest():
            for message in reversed(self.guild.channel.messages.values()):
                if _buttons(message, action):
                    return message
            return None

        return await until(newest, 10)

    async def set_up(self):
        guild = self.discord.add_guild()
        await self.slash(self.discord.moderator(guild), "puzzles setup", channel=guild.channel)
        await until(lambda: guild.channel.posts)
        moderator = self.discord.moderator(self.discord.add_guild())
        form = await self.press(moderator, await self.slash(moderator, "puzzles panel"), "setup")
        await self.fill(moderator, form, None, None, "California")

    async def play_the_ladder(self):
        ann, bob = self.ann, self.bob
        await self.slash(ann, "hint", game="ladder")
        board = await self.press_old(bob, "today:ladder")
        board = await self.submit(bob, await self.press(bob, board, "type"), self.route[1])
        await self.press(bob, await self.press(bob, board, "keypad"), "move", -1)
        board = await self.slash(bob, "ladder")
        for action in ("hint", "plain", "giveup", "board", "giveup", "giveup"):
            board = await self.press(bob, board, action)
        unknown = next(w for c in "qxz" if (w := self.route[0][:3] + c) not in english().accepted)
        await self.press(self.cy, await self.slash(self.cy, "ladder", chain=unknown), "appeal")

    async def finish_the_ladder(self):
        board = await self.slash(self.ann, "ladder", chain=" ".join(self.route))
        await self.press(self.ann, board, "share")
        await self.slash(self.ann, "review", game="ladder")
        await self.press(self.ann, await self.slash(self.ann, "ladder"), "routes")
        await self.press(self.ann, await self.slash(self.ann, "ladder"), "review")

    async def play_the_lock(self):
        ann = self.ann
        await self.press(ann, await self.slash(ann, "hint", game="shift"), "dial")
        word = todays_answer(self.server, "shift")
        further = next(each for each in ("able", "zone") if each != word)
        await self.press(ann, await self.slash(ann, "shift", word=further), "try")
        board = await self.press(ann, await self.slash(ann, "shift", word=word), "sweep")
        await self.press(ann, board, "dial")
        await self.press(ann, await self.slash(ann, "review", game="shift"), "review")
        await self.moderate("puzzles settings", solvers_room=True, threads=True)
        await self.press(ann, await self.slash(ann, "shift"), "room")

    async def train(self):
        ann = self.ann
        for game in ("ladder", "shift"):
            board = await self.slash(ann, "practice", game=game, difficulty="hard", length=5)
            for action in ("giveup", "giveup", "practice"):
                board = await self.press(ann, board, action)
            board = await self.slash(ann, "practice", game=game)
            for action in ("giveup", "giveup", "rated"):
                board = await self.press(ann, board, action)
        await self.slash(ann, "archive", game="ladder", number=1)
        await self.press(ann, await self.slash(ann, "archive"), "archive")
        await self.slash(ann, "solve", start="crate", end="primp")
        await self.slash(ann, "define", word="ladder")

    async def look_at_standings(self):
        ann = self.ann
        await self.slash(self.veteran, "stats")
        for period in ("today", "week", "month", "all"):
            await self.slash(ann, "leaderboard", period=period)
        await self.press(ann, await self.press_old(ann, "ranks:both:all:1"), "postranks")
        await self.slash(ann, "champions")
        await self.press_old(ann, "champions:0")

    async def play_together(self):
        ann, bob = self.ann, self.bob
        await self.slash(ann, "race", game="ladder")
        board = await self.press(ann, await self.posted("startrace"), "startrace")
        await self.press(ann, await self.press(ann, board, "giveup"), "giveup")
        await self.press(ann, await self.posted("rematch"), "rematch")
        await self.press(bob, await self.posted("startrace"), "race")
        await self.press(ann, await self.posted("startrace"), "startrace")
        await self.slash(ann, "coop")
        chain = await self.posted("coopform")
        start = re.search(r"\b[A-Z]{3,}\b", chain.text)[0].lower()
        step = min(english_graph(len(start), "common")[start])
        await self.submit(bob, await self.press(bob, chain, "coopform"), step)
        await self.press(ann, await self.posted("coopundo"), "coopundo")
        await self.slash(ann, "challenge", start="cat", end="dog")
        await self.press(bob, await self.posted("play"), "play")

    async def chat(self):
        for text, action in (("ladder", "chat"), ("hint ladder", "chathint")):
            await self.press(self.cy, await self.cy.ask(text), action)

    async def play_in_a_dm(self):
        zoe = self.player("zoe")
        zoe = zoe.at(self.discord.dm_channel(zoe.user))
        await self.slash(zoe, "ladder")
        await self.slash(zoe, "leaderboard")
        await self.press_old(zoe, "world:both:all:0")
        await self.press(zoe, await self.slash(zoe, "privacy world"), "leaveworld")
        await self.slash(zoe, "remind")
        await self.press_old(zoe, "stopdm:1")
        languages = await self.press(zoe, await self.slash(zoe, "help"), "help", -1)
        await self.press(zoe, languages, "daily")
        await self.press_old(self.ann, "help")

    async def plan_a_theme(self):
        moderator = self.moderator
        dates = {"first": "tomorrow", "last": "19 Jan"}
        theme = await self.moderate("queue theme", **dates, words=" ".join(CHRISTMAS.split()))
        [queue] = _buttons(theme, "enqueue")
        await self.press_old(moderator, f"themepage:{queue.split(':')[1]}:0")
        theme = await self.choose(moderator, theme, "reroll", "2027-01-16")
        await self.press(moderator, theme, "enqueue")
        ladder = await self.moderate("queue ladder", date="1 Feb", start="cold", end="warm")
        await self.press(moderator, ladder, "unqueue")
        await self.moderate("queue shift", date="1 Feb", word="owl")
        await self.moderate("queue list")
        for action, *answers in (
            ("handpick", "2 Feb", "head", "tail"),
            ("theme", "3 Feb", "9 Feb", " ".join(CHRISTMAS.split())),
        ):
            shown = await self.press_old(moderator, "calendar")
            await self.fill(moderator, await self.press(moderator, shown, action), *answers)
        other = self.discord.moderator(self.guild)
        seen = await self.slash(other, "queue list")
        seen = await self.choose(other, seen, "queuedday", "2027-01-16")
        for action in ("peek", "reveal", "dropday", "dropit"):
            seen = await self.press(other, seen, action)
        await self.moderate("queue remove", date="tomorrow")
        for command in ("ladder", "shift", "remove"):
            await self.complete(f"queue {command}", date="fr")
        await self.complete("queue theme", first="fr")

    async def moderate_players(self):
        moderator, whom = self.moderator, {"member": self.veteran}
        await self.moderate("puzzles panel")
        await self.press_old(moderator, "panel")
        await self.moderate("puzzles insights")
        await self.moderate("puzzles audit", **whom)
        members = await self.press(moderator, await self.moderate("puzzles panel"), "members")
        audit = await self.choose(moderator, members, "audit", self.veteran.id)
        for change in ("void", "unvoid", "ban", "unban"):
            audit = await self.press(moderator, audit, change)
        await self.press(moderator, audit, "voidday")
        await self.fill(moderator, await self.press_old(moderator, "findplayer"), "Player 1")
        for screen in ("bans", "voids", "insights", "resultsfile"):
            await self.press_old(moderator, screen)
        for command in ("void", "unvoid"):
            await self.moderate(f"puzzles {command}", **whom, game="ladder")
        for command in ("ban", "unban"):
            await self.moderate(f"puzzles {command}", **whom)
        for first, last in (("today", "friday"), ("1 Mar", "7 Mar")):
            await self.moderate("tournament create", name=f"From {first}", first=first, last=last)
        await self.slash(self.ann, "leaderboard", period="tournament")
        form = await self.press(moderator, await self.moderate("queue list"), "newtourney")
        made = await self.fill(moderator, form, "Spring", "1 Apr", "7 Apr")
        await self.fill(moderator, await self.press(moderator, made, "retourney"), "Easter")
        for choice in ("tourney", "endit"):
            asked = await self.press(moderator, await self.moderate("tournament end"), "endwhich")
            await self.press(moderator, asked, choice)

    async def export(self):
        await self.moderate("puzzles export")
        await self.moderate("dictionary export")
        await self.slash(self.veteran, "privacy export")

    async def change_settings(self):
        await self.moderate("puzzles replace", game="shift")
        choice = await self.press_old(self.moderator, "replacing")
        asked = await self.press(self.moderator, choice, "askreplace", -1)
        await self.press(self.moderator, asked, "replace")
        for command in ("setup", "settings"):
            await self.complete(f"puzzles {command}", timezone="lon")
        await self.moderate("puzzles settings", difficulty="hard", ladder_length=5)
        for command in ("pause", "resume", "status"):
            await self.moderate(f"puzzles {command}")
        await self.press_old(self.moderator, f"status:{self.guild.id}")
        await self.press_old(self.moderator, "makerole:reminder")
        for action in ("dailypost", "pause", "resume", "postagain", "settings", "advanced"):
            shown = await self.press_old(self.moderator, action)
        await self.fill(
            self.moderator, await self.press(self.moderator, shown, "editsettings"), "4"
        )
        await self.slash(self.ann, "remind")
        await self.press(self.bob, await self.press_old(self.bob, "remindme"), "stopreminders")

    async def edit_words(self):
        moderator = self.moderator
        await self.moderate("dictionary add", words="zzzzz")
        await self.moderate("dictionary block", words="crate")
        await self.moderate("dictionary check", word="crane")
        await self.press(moderator, await self.moderate("dictionary appeals"), "decide")
        for command in ("history", "rollback", "list"):
            await self.moderate(f"dictionary {command}")
        await self.press_old(moderator, "appeals:0")
        start = await self.press_old(moderator, "dictionary")
        await self.fill(moderator, await self.press_old(moderator, "editwords:add"), "zzzzy")
        form = await self.press(moderator, start, "checkword")
        await self.press(moderator, await self.fill(moderator, form, "zzzzx"), "editword")
        history = await self.press_old(moderator, "history:0")
        await self.press(
            moderator, await self.choose(moderator, history, "askrollback", 1), "rollback"
        )
        lists = await self.press_old(moderator, "wordlists")
        await self.press(moderator, lists, "uploadlist")
        await self.choose(moderator, lists, "wordlist", lists.controls[0]["options"][0]["value"])

    async def upload(self):
        """Timed to the first answer, which says that reading has begun."""
        words = sorted(word for word in english().common if len(word) <= 5)[:_SMALL_UPLOAD]
        file = Upload("words.txt", "\n".join(words).encode())
        if self.server.words:
            file = crowd.upload_of(self.server.words)
        preview = await self.moderate("dictionary upload", file=file, name="New")
        await until(lambda: preview.controls, 120)
        preview = await self.press(self.moderator, preview, "dictionary")
        preview = await self.press(self.moderator, preview, "uploadpreview")
        await self.press(self.moderator, preview, "uploadoptions")
        await self.press(self.moderator, preview, "upload")
        await self.moderate("dictionary use", name="English")
        for command in ("use", "delete"):
            await self.complete(f"dictionary {command}", name="n")
        await self.moderate("dictionary delete", name="New")

    async def keep_private(self):
        player = self.veteran
        await self.press(player, await self.slash(player, "privacy hide"), "unhide")
        for choice in ("cancel", "erase"):
            await self.press(player, await self.slash(player, "privacy delete"), choice)

    CHAPTERS = (
        *(set_up, play_the_ladder, finish_the_ladder, play_the_lock, train, look_at_standings),
        *(play_together, chat, play_in_a_dm, plan_a_theme, moderate_players, export),
        *(change_settings, edit_words, upload, keep_private),
    )
