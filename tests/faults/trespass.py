"""Catching a process that acts for another's server, on Discord or in the database."""

import re

SETTING = "witness.shard"
# Each table, its server's column and the changes that are that server's process's alone.
_PRIVATE = (
    ("guilds", "id", "INSERT OR UPDATE OR DELETE"),
    ("days", "series_id", "INSERT OR UPDATE OR DELETE"),
    ("puzzles", "series_id", "INSERT OR DELETE"),
    ("deliveries", "guild_id", "DELETE OR UPDATE OF attempted_at, failures"),
    # Only to know the transaction that notices a restore, which sees to every server.
    ("doublets_format", "number", "UPDATE"),
)
# Any process may copy a shared result to a server, and queue these, in place of a waiting twin.
_REQUEUED = [f"DELETE deliveries {kind}" for kind in ("reshare", "leavers", "teams")]
_TARGET = re.compile(r"/(channels|guilds|interactions/\d+|webhooks/\d+)/([^/]+)")


def triggers(shards):
    """They note each committed change, and whether the process held the server."""
    witness = f"""CREATE SCHEMA witness;
        CREATE TABLE witness.changes (what text, server bigint, foreign_to_it boolean,
            transaction xid8 DEFAULT pg_current_xact_id());
        CREATE FUNCTION witness.note() RETURNS trigger LANGUAGE plpgsql AS $$
        DECLARE server bigint := to_jsonb(coalesce(NEW, OLD)) ->> TG_ARGV[0];
        BEGIN
            INSERT INTO witness.changes
            SELECT concat_ws(' ', TG_OP, TG_TABLE_NAME, to_jsonb(OLD) ->> 'kind'), server,
                (server >> 22) % {shards} != current_setting('{SETTING}')::int WHERE server > 0;
            RETURN NULL;
        END $$;"""
    return witness + "".join(
        f"""CREATE TRIGGER witness AFTER {changes} ON {table}
            FOR EACH ROW EXECUTE FUNCTION witness.note('{column}');"""
        for table, column, changes in _PRIVATE
    )


def changes_seen(stage):
    return stage.rows("SELECT count(*) FROM witness.changes")[0][0]


def foreign_changes(stage):
    query = """SELECT what, server, count(*) FROM witness.changes WHERE foreign_to_it
        AND what != ALL(?) AND transaction NOT IN
            (SELECT transaction FROM witness.changes WHERE what = 'UPDATE doublets_format')
        GROUP BY 1, 2"""
    return stage.rows(query, _REQUEUED)


class Requests:
    """Each process calls Discord at a URL of its own."""

    def __init__(self, discord, fleet):
        self._discord, self._fleet = discord, fleet
        self.seen, self.foreign, self.beside_standby = 0, [], []
        discord.rest.watchers.append(self._watch)

    def _watch(self, call):
        sender = self._fleet.sender_of(call)
        if sender and sender.deposed:
            if not sender.cut_off and sender.on_the_gateway:  # It has taken over in its turn.
                sender.deposed = False
            elif call.path.startswith(("/channels/", "/guilds/")):  # It still owes its apologies.
                self.beside_standby.append(f"shard {sender.shard}: {call.line}")
        if guild := self._guild_of(call):
            self.seen += 1
            if sender not in self._fleet.team_of(guild):
                self.foreign.append(f"shard {sender and sender.shard}: {call.line} in {guild.name}")

    def _guild_of(self, call):
        if not (found := _TARGET.match(call.path)):
            return None
        kind, key = found.groups()
        if kind == "guilds":
            return self._discord.guilds[int(key)]
        if kind == "channels":
            return self._discord.channels[int(key)].guild
        return self._discord.interactions[key].channel.guild
