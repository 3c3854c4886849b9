"""The tour's last part: the shared daily, whose words are English, in and out of servers."""

from bot.puzzles.games import GAMES
from tests.cogs.tour import press, visit_features
from tests.support.server import HOUR, answer_to


class SharedTour:
    def __init__(self, server):
        self.server, self.moderator = server, server.moderator
        self.ann, self.zoe = server.member("Аня"), server.stranger("Зоя")

    async def take(self):
        await self.follow()
        await self.play_in_a_dm()
        await self.bring_the_app_along()
        await self.score_from_elsewhere()
        await self.compare()
        await self.be_reminded()
        await self.keep_private()
        await self.choose_a_daily()
        await visit_features("with_english_words", self)

    async def follow(self):
        ann, slash = self.ann, self.moderator.slash
        await self.server.configure(source="shared")
        await self.server.set_up()
        await slash("puzzles status")
        await slash("queue list")
        await slash("dictionary add", words="zzzz")
        await ann.slash("ladder", chain="zzzz")
        await ann.slash("define", word="zzzz")
        await press(ann, await ann.solve("ladder"), "share")
        for command in ("void", "unvoid"):
            await slash(f"puzzles {command}", member=ann.actor, game="ladder")
            await ann.slash("ladder")

    async def play_in_a_dm(self):
        zoe, ladder = self.zoe, self.server.shared_today("ladder")
        route = answer_to(ladder).split()
        for text in ("ой", "ой", "hey", "help", "hint", "solve cold warm", route[1]):
            await zoe.chat(text)
        for text in ("restart", "undo", "give up", "stop"):
            await zoe.chat(text)
        await press(zoe, await zoe.chat(" ".join(route)), "share")
        await zoe.solve("shift", over_par=2)
        await zoe.review("shift")
        await zoe.slash("practice", game="shift")
        await zoe.slash("define", word="zzzz")

    async def bring_the_app_along(self):
        guest = self.server.stranger("Юра").installed(in_server=True)
        await guest.slash("help")
        for game in GAMES:
            await press(guest, await guest.solve(game), "share")

    async def score_from_elsewhere(self):
        """The server has to ask Discord for her team, and whether she is still a member."""
        team = await self.server.plain_role("Лисы")
        await visit_features("plan_while_following", self, team)
        await self.server.next_day()
        await self.ann.in_dm().solve("ladder")
        await self.server.wait(HOUR)

    async def compare(self):
        ann, zoe = self.ann, self.zoe
        await zoe.slash("leaderboard")
        named = await zoe.slash("privacy world")
        await press(ann, await ann.slash("leaderboard", scope="world"), "world")
        await zoe.slash("leaderboard", scope="server")
        await zoe.slash("stats")
        await press(zoe, named, "leaveworld")

    async def be_reminded(self):
        zoe = self.zoe
        await zoe.slash("remind")
        await self.server.next_day()
        await self.server.wait(HOUR)
        await press(zoe, zoe.messages()[-1], "stopdm")
        await self.server.configure(source="own")

    async def keep_private(self):
        zoe = self.zoe
        await zoe.slash("privacy hide")
        await zoe.slash("privacy export")
        await press(zoe, await zoe.slash("privacy delete"), "erase")
        await press(self.ann, await self.ann.slash("privacy delete"), "erase")

    async def choose_a_daily(self):
        shown = await self.zoe.slash("help")
        await press(self.zoe, shown, "help", 1)
        await press(self.zoe, await press(self.zoe, shown, "help", -1), "daily", 1)
