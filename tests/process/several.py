"""Several real processes on one PostgreSQL database."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from tests.loopback import BotProcess, Discord
from tests.process.stage import MONDAY_NOON, QUICK_START, WATCH_THE_CLOCK, Server, Stage, tweaked
from tests.support.postgres import PASSWORD

PROMPT = {
    "bot.db.postgres.writer.LOOK_EVERY": 0.1,
    "bot.cli.live.SECONDS_BETWEEN_STARTS": 0.1,
}


@dataclass
class Several(Stage):
    url: object
    constants: dict
    bots: list[BotProcess] = field(default_factory=list)

    def another(self, shard_ids, **env):
        """It is started, but not waited for."""
        env = {**QUICK_START, **tweaked(PROMPT | self.constants), **env}
        self.bots.append(BotProcess(self.discord, database=self.url, shard_ids=shard_ids, env=env))
        return self.bots[-1].spawn()

    @property
    def logs(self):
        return "\n".join(bot.log for bot in self.bots)


@asynccontextmanager
async def several(url, shards, constants=WATCH_THE_CLOCK, **options):
    """A process and a server for each shard, in order. The processes start together."""
    async with Discord(now=MONDAY_NOON, answer_deadline=60, shards=shards, **options) as discord:
        servers = [Server(discord, f"Server {index}") for index in range(shards)]
        servers.sort(key=lambda server: discord.gateway.shard_of(server.guild))
        stage = Several(discord, None, servers, url, constants)
        try:
            stage.bot, *_ = [stage.another(shard) for shard in range(shards)]
            await asyncio.gather(*(bot.wait_until_ready() for bot in stage.bots))
            yield stage
            assert "Traceback" not in stage.logs and PASSWORD not in stage.logs
        finally:
            for bot in stage.bots:
                bot.kill()
            print(stage.logs)  # pytest shows it beside a failure
