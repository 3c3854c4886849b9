"""Stands in for the workshop's process, with the bot's own threads and lexicons."""

from bot.runtime.workshop_jobs import pickled


async def do_in_thread(workshop, job, rank):
    pickled(job)  # A job that couldn't be sent must fail here too.
    return await workshop._in_thread(job)
