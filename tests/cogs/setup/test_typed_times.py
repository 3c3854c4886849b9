"""Times, dates and zones, as moderators type them in any of the bot's languages."""

from datetime import date

import pytest

from bot.core.dates.date_words import in_english
from bot.core.dates.dates import parse_date
from bot.errors import Refusal
from bot.i18n import catalogues

WEDNESDAY = date(2027, 1, 6)
TIMES = {
    "12:00": "noon|12 noon|Midday|Mittag|mediodía|al mediodía|à midi|meio-dia|12 p.m.",
    "00:00": "midnight|Mitternacht|medianoche|minuit|meia-noite|12 de la noche|12 a. m.",
    "18:00": "6 p. m.|6 P.M.|at 6pm|6 Uhr abends|a las 6 de la tarde|18 heures|às 18h|18 Uhr",
    "06:30": "6:30 a.m.|6.30 in the morning|6h30 du matin|6:30 da manhã|06:30:00|630|6 h 30",
    "01:00": "1 at night|1 Uhr nachts|1 da madrugada|1 o'clock",
}
ZONES = {
    "Europe/Paris": "MEZ|mesz|Mitteleuropäische Zeit|heure d’Europe centrale|Frankreich|HNEC|"
    "heure de Paris",
    "Europe/Brussels": "Bruxelles|Brüssel|Bruselas|Bruxelas|Belgium|Belgique|Europa/Brüssel",
    "America/New_York": "Nueva York|Nova York|hora oriental",
    "Europe/Lisbon": "Lissabon|WEZ",
    "Europe/Madrid": "España|hora de Madrid",
    "Asia/Tokyo": "Tokio|Tóquio",
}
DAYS_ON = {
    -5: "last friday|letzten Freitag|el viernes pasado|vendredi dernier|sexta passada",
    -2: "vorgestern|anteayer|avant-hier|anteontem|the day before yesterday|2 days ago|hace 2 días",
    0: "heute|hoy|aujourd'hui|hoje|this wednesday|Mittwoch",
    1: "morgen|mañana|demain|amanhã|in 1 day|7 janvier|on the 7th of January",
    2: "übermorgen|uebermorgen|pasado mañana|après-demain|depois de amanhã|day after tomorrow|"
    "next friday|nächster Freitag|el próximo viernes|vendredi prochain|próxima sexta-feira|"
    "el viernes que viene|on Friday|Freitag, 8. Januar|Friday, January 8, 2027|in two days|"
    "in zwei Tagen|en 2 días|dans deux jours|daqui a dois dias|nesta sexta|friday this week",
    3: "Sonnabend",
    9: "friday next week|nächste Woche Freitag|el viernes de la semana que viene|"
    "vendredi de la semaine prochaine|sexta da próxima semana|15/1|15.01.2027",
    7: "next wednesday|in 7 Tagen|dans 1 semaine|in a week",
    56: "3. März|3 de marzo|3 mars|3 de março",
}


def stored(server):
    return server.query("SELECT post_time, timezone FROM guilds")[0]


async def test_a_time_is_read_in_any_language(new_server):
    for meant, ways in TIMES.items():
        for typed in ways.split("|"):
            reply = await new_server.configure(time=typed)
            assert "can't read" not in reply and stored(new_server)[0] == meant, typed
    for unclear in ("evening", "13 pm", "6 or 7", "25:00", "8 midnight", "14 in the morning"):
        assert "can't read that time" in await new_server.configure(time=unclear), unclear


async def test_a_zone_is_read_in_any_language(new_server):
    for meant, ways in ZONES.items():
        for typed in ways.split("|"):
            reply = await new_server.configure(timezone=typed)
            assert "don't know" not in reply and stored(new_server)[1] == meant, typed
    for unclear in ("Vereinigte Staaten", "Australien", "Georgia", "Brasil"):
        assert "don't know that time zone" in await new_server.configure(timezone=unclear), unclear


@pytest.mark.parametrize("code", ["en", "de", "es", "fr", "pt"])
def test_a_date_is_read_in_any_language_whatever_the_servers(code):
    for days, ways in DAYS_ON.items():
        for typed in ways.split("|"):
            english = in_english(typed, catalogues.language(code))
            assert (parse_date(english, WEDNESDAY, "ahead") - WEDNESDAY).days == days, typed


@pytest.mark.parametrize(
    "typed",
    ["mar", "4/1", "27-01-04", "4 jui", "next", "next week", "next last friday", "mon 15/1"],
)
def test_what_could_be_two_days_is_refused(typed):
    with pytest.raises(Refusal):
        parse_date(in_english(typed, catalogues.language("en")), WEDNESDAY, "ahead")
