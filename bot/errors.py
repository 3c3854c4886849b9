"""The one exception that is a person's to fix, not a bug."""


class Refusal(Exception):
    """A request that can't be met. The message names the cause and is shown as it is."""
