"""`doublets resume-dms`."""

import typer

app = typer.Typer()


@app.command()
def resume_dms() -> None:
    """Send DMs again, once Discord has lifted its quarantine. Works while the bot runs."""
    from bot.config import load_settings
    from bot.core.outbox import quarantine
    from bot.db import lone_write

    if lone_write.write(load_settings().location, lambda db: quarantine.switch(db, on=False)):
        print("DMs will resume within ten minutes. They stop again if Discord still refuses them.")
    else:
        print("DMs weren't stopped, so nothing has changed.")
