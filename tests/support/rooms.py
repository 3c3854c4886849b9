"""Looking into the solvers' rooms."""

ROOM = "Solvers' room"


async def guests(server):
    """Who is in each room, oldest room first."""
    await server.wait(1)
    threads = await server.bot.get_guild(server.guild.id).active_threads()
    return [
        set(server.env.backend.get_thread(thread.id).thread_members) - {server.bot.user.id}
        for thread in sorted(threads, key=lambda thread: thread.id)
        if thread.is_private()
    ]
