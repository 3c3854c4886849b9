"""Whose shared daily a person plays outside servers."""

from . import streaks


def daily_of(model, player):
    """That of the board they last opened, until it closes. Otherwise their usual one."""
    language, until = model.last_opened.get(player, (None, model.now))
    return model.series[language if model.now < until else _usual(model, player)]


def _usual(model, player):
    """It follows their app, unless that would cost them an open board or a streak."""
    if not _has_a_stake(model, player):
        model.usual[player] = model.apps[player]
    return model.usual[player]


def _has_a_stake(model, player):
    series = model.series[model.usual[player]]
    has_board = model.is_open(series) and any(
        entry.puzzle.board(player).begun and player not in entry.barred
        for entry in series.day.entries.values()
    )
    return has_board or streaks.of(model, series, player)[0] > 0


def opened(model, series, puzzle, player):
    """A board that they have deleted leaves nothing to carry on with."""
    entries = model.series[puzzle.language].day.entries.values() if puzzle.shared else ()
    if any(each.puzzle is puzzle and player not in each.barred for each in entries):
        model.last_opened[player] = puzzle.language, series.day.closes
        if series.is_server and not _has_a_stake(model, player):
            model.usual[player] = puzzle.language


def world_table_in(model, server):
    shared = [each.puzzle for each in server.day.entries.values() if each.puzzle.shared]
    return model.series[shared[0].language if shared and model.is_open(server) else server.language]
