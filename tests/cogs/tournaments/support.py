"""The commands that tests of tournaments share."""

import re


def rows(seen, heading):
    section = seen.text.split(f"{heading}\n")[1].split("\n\n")[0]
    found = re.findall(r"^ ?(\d+) (.+?) · (\d+)", section, re.MULTILINE)
    return [(int(rank), name, int(points)) for rank, name, points in found]


async def create(server, name="Cup", first="today", last="friday", **teams):
    options = {"name": name, "first": first, "last": last, **teams}
    return await server.moderator.slash("tournament create", **options)


async def end(server):
    """The only one that is under way or planned."""
    return await server.moderator.click(await server.moderator.slash("tournament end"), index=0)


async def table(member, **options):
    return await member.slash("leaderboard", period="tournament", **options)
