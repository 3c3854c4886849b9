"""What CLDR calls cities, countries and time zones, in each of the bot's languages."""

from collections import defaultdict
from collections.abc import Iterator

from bot.core.dates.date_words import spellings
from bot.i18n import catalogues


def local_names() -> Iterator[tuple[str, str, list[str]]]:
    """Each name, its English, and the zones that it covers, the best known first."""
    from babel import Locale  # Slow to load, and a zone's own name needs none of it.
    from babel.core import get_global

    english, chief = Locale("en"), set(get_global("windows_zone_mapping").values())
    regions = defaultdict(list)
    for zone, region in get_global("meta_zones").items():
        regions[region].append(zone)
    found: list[tuple[str, str, list[str]]] = []
    for locale in map(Locale.parse, catalogues.codes()):
        for zone, about in locale.time_zones.items():
            found.append((about.get("city", ""), "", [zone]))
        for country, zones in get_global("territory_zones").items():
            names = (each.territories.get(country, "") for each in (locale, english))
            found.append((next(names), next(names), zones))
        for region, widths in locale.meta_zones.items():
            usual = english.meta_zones.get(region, {}).get("long", {}).get("standard", "")
            for kinds in widths.values():
                found += [(name, usual, regions[region]) for name in kinds.values()]
    for name, in_english, zones in found:
        for spelt in spellings(name) - {""}:
            yield spelt, in_english, sorted(zones, key=lambda zone: (zone not in chief, zone))
