"""Seeded crowds that play a ladder roughly as people do."""

import random
from collections import Counter
from functools import cache

import networkx

from cogs.pictures.route_map import RouteMap, TakenRoute
from tests.support.words import english_graph

NAMES = ["Alice", "Дмитрий", "xX_ladder_lord_Xx 🎉", "Ζωή", "山田太郎", "W" * 32, "𝓑𝓮𝓪", "Sam"]


@cache
def playground(length):
    graph = english_graph(length, "common")
    words = max(networkx.connected_components(graph), key=lambda part: (len(part), min(part)))
    return {word: sorted(graph[word]) for word in sorted(words)}


def crowd(seed, players, length=4, par=5, skill=4.0):
    """Players lean towards the end, more with skill, and share a taste for certain words."""
    chance = random.Random(seed)
    near = playground(length)
    end = chance.choice(list(near))
    distance = networkx.single_source_shortest_path_length(english_graph(length, "common"), end)
    par = min(par, max(distance.values()))
    start = chance.choice([word for word in near if distance[word] == par])
    appeal = {word: chance.lognormvariate(0, 0.9) for word in near}

    def play():
        words, tried = [start], {start}
        while words[-1] != end:
            options = [word for word in near[words[-1]] if word not in tried]
            if not options:
                words.pop()
                continue
            weights = [appeal[word] * (3 * skill) ** -distance[word] for word in options]
            words.append(end if end in options else chance.choices(options, weights)[0])
            tried.add(words[-1])
        return tuple(word.upper() for word in words)

    taken = Counter(play() for _ in range(players))
    routes = [
        TakenRoute(
            words, count, chance.choice(NAMES) if (count, len(words)) == (1, par + 1) else None
        )
        for words, count in taken.items()
    ]
    return RouteMap(f"Ladder #{seed}", par, tuple(routes), frozenset())


def route_map(par, *routes, masked=""):
    """Each route is its words in a string, then optionally its players and its sole finder."""
    made = [TakenRoute(tuple(words.split()), *(more or [1])) for words, *more in routes]
    return RouteMap("Ladder #7", par, tuple(made), frozenset(masked.split()))
