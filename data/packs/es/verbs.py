"""Tell a verb form's tense and person, which dictionary-es doesn't record, from its ending."""

import re

# The first that fits is the answer, so a long ending comes before the short one that it ends in.
_ANY_VERB = {
    "with pronoun": r"(r|[áé]ndo)se",
    "vosotros": r"[áéae]is|ís|d",
    "gerund": r"ndo",
    "preterite 3p": r"ron",
    "preterite 2s": r"[aií]ste",
}
_AR_VERB = {
    "past subjunctive": r"[aá](ra|se|re)(s|n|mos)?",
    "imperfect": r"aban?",
    "imperfect 2s or 1p": r"abas|ábamos",
    "present 1p": r"amos",
    "preterite 1s": r"é",
    "subjunctive": r"e(s|n|mos)?",
    "present 3s": r"[aá]",
    "present 2s": r"[aá]s",
    "present 3p": r"[aá]n",
}
_ER_OR_IR_VERB = {
    "past subjunctive": r"[iyjuñ][eé](ra|se|re)(s|n|mos)?",
    "imperfect": r"ían?",
    "imperfect 2s or 1p": r"ías|íamos",
    "present 1p": r"[eií]mos",
    "preterite 1s": r"í",
    "subjunctive": r"a(s|n|mos)?",
    "present 3s": r"e",
    "present 2s": r"es",
    "present 3p": r"en",
}
_LAST = {"preterite 3s": r"ó", "present 1s": r"oy?"}
_STRONG_PRETERITE = r"(cup|dij|duj|hic|hiz|pud|pus|quis|sup|traj|tuv|vin)([eo])$"
_JOINED = r"([aeáé]r|^ir|ndo|[ai]d|á.*an|^haz)(me|te|se|nos|l[aeo]s?)+$"


def has_pronoun(form: str) -> bool:
    """DARLE, HAZLO. Ask only about words that don't inflect, or PARTE is PAR + TE."""
    return re.search(_JOINED, form) is not None


def tense_and_person(infinitive: str, form: str) -> str:
    """Such as "present 3s" for PASA. Irregular forms that no ending explains are "other"."""
    stem, conjugation = infinitive[:-2], infinitive[-2:]
    if re.fullmatch(f"({stem}[aei]?d?|ha|di)r(é|á[sn]?|emos|éis|ía(s|n|mos|is)?)", form):
        return "future or conditional"
    if conjugation != "ar" and (strong := re.search(_STRONG_PRETERITE, form)):
        return "preterite 1s" if strong[2] == "e" else "preterite 3s"
    # The stem is no part of the ending: PASE is not PAS + ASE, nor MANDO a gerund.
    ending = form[max(len(stem) - (conjugation != "ar"), 0) :]
    endings = _ANY_VERB | (_AR_VERB if conjugation == "ar" else _ER_OR_IR_VERB) | _LAST
    return next((name for name, end in endings.items() if re.search(f"({end})$", ending)), "other")
