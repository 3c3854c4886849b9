"""Where a result counts, and how it is taken away."""

from . import languages, tournaments
from .boards import Board


def count(model):
    """Bring every open day, and every tournament under way, up to date with the boards."""
    for series in filter(model.is_open, model.series.values()):
        for entry in series.day.entries.values():
            for player, board in entry.puzzle.boards.items():
                belongs = not series.is_server or player in series.players
                if board.best and belongs and player not in entry.barred:
                    entry.results[player] = board.best
        if series.is_server:
            tournaments.count(model, series)


def visit(model, series, game, player, *, playing):
    """After a player has opened or changed their board, in a server or outside."""
    entry = series.day.entries[game]
    languages.opened(model, series, entry.puzzle, player)
    entry.visitors.add(player)
    if series.is_server and (playing or entry.puzzle.shared) and player not in entry.barred:
        series.players.add(player)
    count(model)


def can_play(entry, player):
    """A void stops a server's own board. The shared one is still played for other places."""
    return entry.puzzle.shared or player not in entry.voided


def has_result(entry, player):
    return player in entry.results or player in entry.credited


def erase(model, series, player):
    """Open puzzles that they had begun can't be played again, and a void isn't shed."""
    if series.is_server:
        tournaments.erase(model, series, player)
    for day, _, entry in series.entries():
        board = entry.puzzle.board(player)
        begun = board.begun and (player in entry.visitors or not series.is_server)
        if model.now < day.closes and (begun or player in entry.results):
            entry.barred.add(player)
            if not (series.is_server and entry.puzzle.shared):
                entry.puzzle.boards[player] = Board(entry.puzzle, board.route[:1], locked=True)
        entry.results.pop(player, None)
        entry.credited.discard(player)
    series.hidden.discard(player)
    if series.is_server:
        series.players.discard(player)
    else:
        _keep_only_what_was_struck(model, player)
        model.named.discard(player)
        model.reminded.discard(player)
        model.last_opened.pop(player, None)
        model.usual[player] = model.apps[player]


def _keep_only_what_was_struck(model, player):
    """A better result that came during a void was on the shared board alone."""
    for server in model.servers:
        for _, _, entry in server.entries():
            if player in entry.voided and player in entry.results and player in entry.struck:
                entry.results[player] = entry.struck[player]
