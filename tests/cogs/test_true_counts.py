"""What the bot says of one thing, or of none."""

from tests.support.uploading import upload


async def test_an_uploads_preview_counts_one_of_a_thing(server):
    preview = await upload(server, b"cat\nice cream")
    assert "1 word kept" in preview and "1 words" not in preview and "1 rows" not in preview


async def test_an_export_of_no_results_says_so_and_sends_no_file(server, alice):
    await alice.solve("ladder")
    replies = [await server.moderator.slash("puzzles export")]
    await server.next_day()
    replies.append(await server.moderator.slash("puzzles export", last="2025-12-31"))
    for reply in replies:
        assert "nothing to export" in reply and not reply.message.attachments
    assert b"Alice" in await (await server.moderator.slash("puzzles export")).attachment()
