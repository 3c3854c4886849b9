"""Time zones, as people name them."""

import re
import unicodedata
import zoneinfo
from datetime import UTC, datetime, tzinfo
from functools import cache

from bot.core.dates.zone_names import local_names
from bot.errors import Refusal

# With no folders to search, the rules come from the tzdata package, however old the host's are.
zoneinfo.reset_tzpath(())

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::?([0-5]\d)|[.,](5|75))?")
_STORED_OFFSET = ("UTC+", "UTC-")
_FURTHEST_MINUTES = {"+": 14 * 60, "-": 12 * 60}
_FRACTIONS = {"5": 30, "75": 45}
_FILLER = re.compile(r"( (standard|daylight|summer))?( time)?( zone)?$")
# Not shown: what may stand around a city, as in "heure de Paris" or "Europa/Wien".
_AROUND_A_CITY = re.compile(r"^(heure|hora|horario) d[aeou] |^(europ|ameri|asi|afri)\w+/| zeit$")
_ALSO_A_STATE = {"georgia"}
# An abbreviation means its region all year round, summer time included.
# Not shown: input to match.
_OTHER_NAMES = {
    "GMT": "greenwich mean",
    "America/New_York": "eastern, us eastern, et, est, edt, nyc, new york city, washington dc, "
    "boston, philadelphia, atlanta, miami, orlando, charlotte, pittsburgh, baltimore, florida",
    "America/Chicago": "central, us central, ct, cst, cdt, houston, dallas, austin, san antonio, "
    "minneapolis, new orleans, nashville, kansas city, st louis, texas",
    "America/Denver": "mountain, us mountain, mt, mst, mdt, salt lake city, albuquerque, colorado",
    "America/Los_Angeles": "pacific, us pacific, pt, pst, pdt, la, san francisco, san diego, "
    "seattle, portland, las vegas, sacramento, california",
    "America/Anchorage": "alaska, akst, akdt",
    "America/Phoenix": "arizona",
    "Pacific/Honolulu": "hawaii, hst",
    "America/Halifax": "atlantic, ast, adt",
    "America/St_Johns": "newfoundland, nst, ndt",
    "America/Toronto": "ottawa, quebec",
    "America/Edmonton": "calgary",
    "America/Mexico_City": "guadalajara, ciudad de mexico, cdmx",
    "America/Bogota": "medellin, colombia",
    "America/Guayaquil": "quito",
    "America/Sao_Paulo": "brt, brasilia, rio de janeiro, rio, belo horizonte",
    "Europe/London": "uk, bst, british, united kingdom, england, scotland, wales, manchester, "
    "birmingham, edinburgh, glasgow, cardiff, liverpool, leeds",
    "Europe/Lisbon": "wet, western european, lisboa, porto",
    "Europe/Paris": "cet, cest, hnec, haec, central european, france, lyon, marseille",
    "Europe/Berlin": "germany, munich, munchen, hamburg, frankfurt, cologne, koln, koeln, muenchen",
    "Europe/Madrid": "spain, barcelona, valencia, seville, sevilla",
    "Europe/Rome": "italy, roma, milan, milano, mailand, naples, turin",
    "Europe/Amsterdam": "netherlands, rotterdam",
    "Europe/Zurich": "switzerland, geneva, geneve, genf, ginebra, genebra, bern",
    "Europe/Vienna": "wien",
    "Europe/Warsaw": "warszawa, krakow",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Istanbul": "ankara, izmir",
    "Europe/Moscow": "msk, st petersburg, saint petersburg",
    "Africa/Cairo": "alexandria",
    "Africa/Casablanca": "rabat",
    "Africa/Lagos": "wat, nigeria, abuja",
    "Africa/Nairobi": "eat, kenya",
    "Africa/Johannesburg": "sast, south africa, cape town, durban, pretoria",
    "Asia/Riyadh": "jeddah, mecca",
    "Asia/Dubai": "uae, abu dhabi",
    "Asia/Karachi": "pkt, pakistan, lahore, islamabad",
    "Asia/Kolkata": "ist, india, mumbai, bombay, delhi, new delhi, bangalore, bengaluru, chennai, "
    "hyderabad, pune, ahmedabad",
    "Asia/Ho_Chi_Minh": "vietnam, hanoi, ho chi minh city",
    "Asia/Jakarta": "wib, surabaya, bandung",
    "Asia/Singapore": "sgt",
    "Asia/Manila": "pht, philippines, cebu, quezon city",
    "Asia/Hong_Kong": "hkt",
    "Asia/Shanghai": "china, beijing, peking, pekin, pequim, shenzhen, guangzhou, chengdu, "
    "wuhan, tianjin",
    "Asia/Seoul": "kst, korea, south korea, busan",
    "Asia/Tokyo": "jst, osaka, kyoto, yokohama, nagoya",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst, acdt",
    "Australia/Sydney": "aet, aest, aedt",
    "Pacific/Auckland": "nzst, nzdt, new zealand, wellington, christchurch",
}


def zone_of(stored: str) -> tzinfo:
    if stored.startswith(_STORED_OFFSET):
        offset = datetime.strptime(stored, "UTC%z").tzinfo
        assert offset
        return offset
    return zoneinfo.ZoneInfo(stored)


def parse_zone(text: str) -> str:
    if zone := _find(_fold(text)):
        return zone
    raise Refusal(
        "I don't know that time zone. Type a big city that keeps your time, "
        "such as London or New York, or an offset such as UTC+2."
    )


def matching_zones(text: str) -> list[str]:
    """What the text would be read as comes first."""
    wanted = _fold(text)
    found: list[str | None]
    # Not shown: Etc/GMT+2 is west of Greenwich, so such zones are never offered.
    found = [zone for key, zone in _names().items() if wanted in key and "Etc/" not in zone]
    found = found or [_local(key) for key in _local_names() if key.startswith(wanted)]
    return list(dict.fromkeys(filter(None, (_find(wanted or "utc"), *found))))


def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("\N{MINUS SIGN}", "-"))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(
        re.sub(r"_|(?<=[a-z])-(?=[a-z])", " ", re.sub(r"['’]|\.(?!\d)", "", bare)).split()
    )


def _find(wanted: str) -> str | None:
    if found := _OFFSET.fullmatch(wanted):
        sign, hours, minutes = found[1], int(found[2]), int(found[3] or _FRACTIONS.get(found[4], 0))
        if hours * 60 + minutes > _FURTHEST_MINUTES[sign]:
            return None
        return f"UTC{sign}{hours:02}:{minutes:02}" if hours or minutes else "UTC"
    city = _AROUND_A_CITY.sub("", wanted)
    return _in_english(wanted) or _local(wanted) or _in_english(city) or _local(city)


def _in_english(wanted: str) -> str | None:
    return _names().get(wanted) or _names().get(_FILLER.sub("", wanted))


def _local(wanted: str) -> str | None:
    """None if the name could mean zones that keep different times, as a wide country's does."""
    zones: list[str] = []
    for english, its_zones in _local_names().get(wanted, ()):
        zones += [known] if (known := _in_english(_fold(english))) else its_zones
    if wanted in _ALSO_A_STATE or len(set(map(_offsets, zones))) != 1:
        return None
    return next((zone for zone in _OTHER_NAMES if zone in zones), zones[0])


def _offsets(zone: str) -> tuple[object, ...]:
    year = datetime.now(UTC).year
    return tuple(datetime(year, month, 1, tzinfo=zone_of(zone)).utcoffset() for month in (1, 7))


@cache
def _local_names() -> dict[str, list[tuple[str, list[str]]]]:
    names: dict[str, list[tuple[str, list[str]]]] = {}
    exists = cache(lambda zone: _fold(zone) in _names())
    for name, english, zones in local_names():
        if known := list(filter(exists, zones)):
            names.setdefault(_fold(name), []).append((english, known))
    return names


@cache
def _names() -> dict[str, str]:
    # Not shown: files that are no place's zone.
    zones = sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})
    names = {_fold(zone): zone for zone in zones}
    for zone in zones:
        if not zone.startswith("Etc/"):
            names.setdefault(_fold(zone.rpartition("/")[2]), zone)
    return names | {name: zone for zone, each in _OTHER_NAMES.items() for name in each.split(", ")}
