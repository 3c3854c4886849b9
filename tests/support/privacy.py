"""What is stored about people, as they and the operator can see it."""

import json

from bot.core.results.export import shared_documents


async def my_data(member, **options):
    return json.loads(await (await member.slash("privacy export", **options)).attachment())


async def delete(member, **options):
    return await member.click(await member.slash("privacy delete", **options), "Yes, delete")


def in_world(server):
    [shared] = shared_documents(server.database)
    return [(int(each["user_id"]), each["points"]) for each in shared["results"]]


def counted(server):
    return [(int(each["user_id"]), each["points"]) for each in server.export()["results"]]
