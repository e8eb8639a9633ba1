"""Says whether a wording is certain: it is if its effects account for every word and sign in it.

Each effect has its plain forms, as a pattern of marks that each end in a space. All the forms together must match.
"""

import re

from referee.games.bulls_and_bears.language.box.wording.marks import CardWords, stray_signs
from referee.games.bulls_and_bears.rules.effects import Effect, EffectKind

_NEVER = "(?!)"
_PAR = r"PAR [$#]\d+ "
_TRADE = rf"({_PAR})?(BUY|SELL) (#100 )?(SHARES )?(of )?@\S+ ({_PAR})?"
_FORMS: dict[EffectKind, str] = {
    "buy": _TRADE,
    "sell": _TRADE,
    "seat": "(BUY )?SEAT (price )?([$#]500 )?",
    "draw": "(POOL )*(DRAW )?(POOL )?",
    "forward": r"FORWARD #\d+ (SPACES )?",
    "back": r"BACK #\d+ (SPACES )?",
    "go": "(GO|FORWARD) to START ",  # "Return" may be backward, which passes no toll.
    "skip": "SKIP ",
    "again": "AGAIN ",
    "clock": "CLOCK ",
    "warrant": "WARRANT ",
    "nothing": "(NOTHING|HOUR|RESTING|CORNER|START|FREE) ",
}
_PARTIES = {"": "BANK ", "left": "LEFT ", "right": "RIGHT "}
_SORT_OF = "transfer|office|stock|special|annual|quarterly|federal|state|stamp|MORE"


def is_certain(text: str, whole: CardWords, effects: tuple[Effect, ...]) -> bool:
    marks = "".join(f"{mark} " for mark in whole.marks)
    # `marks` passes over these words, but they may stand for another player.
    if stray_signs(text) or re.search(r"\b(his|her|their)\b", text, re.IGNORECASE):
        return False
    return re.fullmatch("".join(map(_form, effects)), marks) is not None


def _form(effect: Effect) -> str:
    if effect.who:
        return _NEVER
    if effect.kind == "if":
        seated, unseated = map(_form, effect.branches)
        return f"IF_SEAT {seated}(ELSE {unseated})?"
    return _sum(effect) if effect.kind in ("pay", "collect") else _FORMS.get(effect.kind, _NEVER)


def _sum(effect: Effect) -> str:
    """Words may say what the money is for, if they agree with the way that it goes."""
    verb, way = ("PAY", "to") if effect.outgoing else ("COLLECT", "from")
    surest, nouns = ("TAX", "TAX|LOSS") if effect.outgoing else ("DIVIDEND", "DIVIDEND|GAIN|REFUND")
    stock = re.escape(f"@{effect.stock} ") if effect.stock else _NEVER
    other = "(EVERYONE|OTHERS) " if effect.each else _PARTIES.get(effect.party, _NEVER)
    sort_of = f"(({_SORT_OF}) |{stock}(?=DIVIDEND)){{0,3}}"
    why = f"((for |in )?{sort_of}({nouns}|interest) ){{0,3}}"
    opening = f"{why}{verb} ({other if effect.outgoing else _NEVER})?|{sort_of}{surest} "
    rate = f"PER_(SHARE|CERTIFICATE) ((of |on )?{stock})?" if effect.per else ""
    return rf"({opening}){why}(of )?[$#]\d+ {rate}{why}({way} {other})?{why}"
