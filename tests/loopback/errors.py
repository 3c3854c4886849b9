"""Discord's error replies."""

OLD_EDITS = 30046
KNOWN = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10011: (404, "Unknown Role"),
    10013: (404, "Unknown User"),
    10014: (404, "Unknown Emoji"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50005: (403, "Cannot edit a message authored by another user"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation"),
    60003: (403, "Two factor is required for this operation"),
    160002: (400, "Cannot reply without permission to read message history"),
    160004: (400, "A thread has already been created for this message"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class ApiError(Exception):
    """`ApiError(50013)`, or for a code not listed above `ApiError(200000, status=400)`."""

    def __init__(self, code=0, detail="", *, status=None):
        usual_status, message = KNOWN.get(code, (400, "Error"))
        super().__init__(f"{message}: {detail}" if detail else message)
        self.code = code
        self.status = status or usual_status


class RateLimit(Exception):
    """A 429. Its scope is "user", "global" or "shared", or None when Cloudflare sends it."""

    def __init__(self, seconds, scope="user", code=0):
        self.seconds, self.scope, self.code = seconds, scope, code


def find(table, key, code):
    """Look up an id as Discord would, answering `code` if there is no such thing."""
    try:
        return table[int(key)]
    except KeyError:
        raise ApiError(code) from None
