"""Where this feature joins the bot."""

COGS = ()


def connect() -> None:
    pass
