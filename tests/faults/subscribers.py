"""People outside the servers' tables. Readers get the daily DM, and leavers erase their data."""

import re

from tests.process.stage import DAILY, title_of

from .posts import day_in_title

_READERS = 2
_PERSONAL_TABLES = ("results", "members", "world_scores", "daily_dms")


class Subscribers:
    def __init__(self, stage, record):
        self._stage, self._record = stage, record
        self.readers = [self._person(f"reader {index}")[1] for index in range(_READERS)]
        self._leaver, self._left = None, []  # each with when the restore came
        self._dropped = {}  # a day's date: when a restore that was only noticed ended the DMs
        self.problems = []

    def _person(self, name):
        player = self._stage.servers[0].player(name)
        return player, player.at(self._stage.discord.dm_channel(player.user))

    async def subscribe(self):
        for reader in self.readers:
            if "is on" not in (said := (await reader.slash("remind")).text):
                self.problems.append(f"{reader.user.name} asked for DMs, and got {said!r}")

    def have_had_today(self):
        return all(self._dms_of(each, self._record.days[-1].date) for each in self.readers)

    async def add_leaver(self):
        """They are in a server, in the world table by name, and waiting for tomorrow's DM."""
        stage = self._stage
        member, self._leaver = self._person(f"L{len(self._left):04}")
        # The first server always follows the shared daily.
        chain = stage.solution(stage.servers[0], len(self._record.days))
        await member.slash("privacy hide")
        await self._leaver.slash("ladder", chain=chain)
        await self._leaver.slash("privacy world")
        await self._leaver.slash("remind")
        assert self._tables_with(self._leaver) == list(_PERSONAL_TABLES)
        assert self._leaver.user.name in await self._world_table()

    async def erase_leaver(self):
        """Either step may go down with the bot, so they try until they are told that it is done."""
        leaver, tried, done = self._leaver, self._stage.tried, None
        while not (done and "is deleted" in done.text):
            warning = await tried(lambda: leaver.slash("privacy delete", everywhere=True))
            if warning and warning.controls:
                done = await tried(lambda shown=warning: leaver.click(shown, "Yes, delete"))

    def note_restore(self, now):
        self._left.append((self._leaver, now))
        if not self._stage.store.keeps_opt_ins:
            self._dropped[self._record.days[-1].date] = now

    async def after_restore(self):
        name = self._leaver.user.name
        if name in await self._world_table():
            self.problems.append(f"{name} is named in the world table again")
        if not self._stage.store.keeps_opt_ins:
            await self.subscribe()
        # On PostgreSQL, the first process to start may not be the one whose ledger has it.
        elif tables := self._tables_with(self._leaver):
            self.problems.append(f"{name} is back in {tables}")

    @property
    def erasures(self):
        return len(self._left)

    @property
    def dms(self):
        return sum(len(self._dms_of(each)) for each in self.readers)

    def wrong_dms(self):
        for reader in self.readers:
            for date, _ in self._record.days[1:]:
                dms, dropped = self._dms_of(reader, date), self._dropped.get(date)
                if len(dms) > 1 or not (dms or dropped):
                    yield f"{reader.user.name} got {len(dms)} on {date}"
                elif dropped and dms and dms[0].created_at > dropped:
                    yield f"{reader.user.name} got one on {date}, without having asked again"
        for leaver, restored_at in self._left:
            if any(dm.created_at > restored_at for dm in self._dms_of(leaver)):
                yield f"{leaver.user.name} got one after erasing their data"

    def _dms_of(self, person, date=None):
        dailies = (dm for dm in person.dms if DAILY.match(title_of(dm)))
        return [dm for dm in dailies if not date or re.search(day_in_title(date), title_of(dm))]

    def _tables_with(self, person):
        rows = self._stage.rows
        query = "SELECT 1 FROM {} WHERE user_id = ?"
        return [table for table in _PERSONAL_TABLES if rows(query.format(table), person.id)]

    async def _world_table(self):
        return (await self.readers[0].slash("leaderboard", scope="world", period="all")).text
