from tests.support.server import DAY


async def test_matches_keep_to_the_games_channel_and_its_threads(new_server):
    server, alice = new_server, new_server.member("Alice")
    await server.configure(threads=True)
    await server.set_up()
    general = alice.channel = server.guild.create_text_channel("general")
    await server.env.settle()
    await alice.slash("race", game="shift")
    await server.configure(games_channel=server.channel)
    await server.wait(DAY / 24)
    [ended] = server.public("race", general)
    for refusal in (
        await alice.click(ended, "Again"),
        await alice.slash("race", game="shift"),
        await alice.slash("coop"),
        await alice.slash("challenge", start="cold", end="warm"),
    ):
        assert refusal.private and f"challenges to <#{server.channel.id}>" in refusal.raw
    assert len(server.public(channel=general)) == 1
    for alice.channel in (server.channel, *server.channel.threads):
        assert "is on!" in await alice.slash("coop")

    assert f"Games channel: <#{general.id}>" in await server.configure(channel=general)
    assert f"<#{general.id}>" in await alice.slash("race", game="shift")
    assert "Games channel: any channel" in await server.configure(clear="games_channel")
    assert "is on!" in await alice.slash("race", game="shift")
