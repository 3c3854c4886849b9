"""Uploading word lists as a moderator does."""

SMALL = b"cold\ncord\ncard\nward\nwarm\nword\nworm\n"


async def upload(server, content, name="Club", **options):
    file = ("list.csv", content)
    return await server.moderator.slash("dictionary upload", file=file, name=name, **options)


async def switch_to(server, content, name="Club", **options):
    return await server.moderator.click(await upload(server, content, name, **options), "Use")


async def exported(server):
    reply = await server.moderator.slash("dictionary export")
    return (await reply.message.attachments[0].read()).decode().split()


def count_rows(server, table):
    return server.query(f"SELECT count(*) FROM {table}")[0][0]
