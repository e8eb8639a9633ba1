"""Reads a clause of the box's wording that holds a sum: which way it goes, between whom, and at what rate."""

from typing import Literal

from msgspec.structs import replace

from referee.games.bulls_and_bears.effects import Effect, Party, Unit, Who
from referee.games.bulls_and_bears.marks import Clause
from referee.games.bulls_and_bears.vocabulary import PLAIN_WORDS

Way = Literal["pay", "collect"]

VERBS: dict[str, Way] = {
    **dict.fromkeys(("PAY", "PAYS", "GIVE", "LOSE", "FROM_YOU"), "pay"),
    **dict.fromkeys(("COLLECT", "GET", "TO_YOU"), "collect"),
}
NOUNS: dict[str, Way] = {"TAX": "pay", "LOSS": "pay", "DIVIDEND": "collect", "GAIN": "collect", "REFUND": "collect"}
RATES: dict[str, Unit] = {"PER_SHARE": "share", "PER_CERTIFICATE": "certificate", "PER_THROW": "throw"}
PARTIES: dict[str, Party] = {"TREASURER": "treasurer", "LEFT": "left", "RIGHT": "right"}
_PURPOSES = (*NOUNS, "BANK", "STORY", "RESTING", "FREE", "KEEP", "HOUR", "POOL")
CROWDS: dict[str, Who] = {"EVERYONE": "everyone", "OTHERS": "others"}


class Unclear(Exception):
    """The wording has no likeliest meaning. It may say why."""


def figures(clause: Clause) -> list[int]:
    """The sums that could be what changes hands. The $10,000 of "interest on a $10,000 loan" is not one."""
    marks = ("", *clause.marks, "")
    sums, bare = [], []
    for before, mark, after in zip(marks, marks[1:], marks[2:], strict=False):
        if mark[0] == "$" and before not in ("on", "PAR"):
            sums.append(int(mark[1:]))
        elif mark[0] == "#" and before != "PAR" and not _counts_something(after):
            number = int(mark[1:])
            if after in RATES or (number and number % 100 == 0 and clause.has(*VERBS, *NOUNS)):
                bare.append(number)
    return sums or bare


def _counts_something(mark: str) -> bool:
    return mark in ("SHARES", "CERTIFICATES", "SPACES", "TIMES") or mark.startswith("@")


def verb_of(clause: Clause) -> str:
    """The verb nearest before the sum, or else the first after it. In "Pay Gains Tax", the sure verb wins."""
    at = next((at for at, mark in enumerate(clause.marks) if mark[0] == "$"), len(clause.marks))
    if clause.marks[0] in ("PAY", "COLLECT") and not clause.has("TO_YOU", "FROM_YOU"):
        return clause.marks[0]
    return next((mark for mark in (*reversed(clause.marks[:at]), *clause.marks[at:]) if mark in VERBS), "")


def way_of(clause: Clause) -> Way | None:
    """Whether the one whom the clause addresses pays or collects."""
    verb = verb_of(clause)
    if verb in ("PAY", "PAYS") and clause.says(r"(BANK|@\S+)( [a-z]+)? PAYS?|PAYS DIVIDEND|to YOU"):
        is_an_order = verb == "PAY" and (clause.has("HOLDERS", "HOLDING", *CROWDS) or clause.marks[0] == "PAY")
        if not is_an_order and not clause.says(r"(HOLDERS|HOLDING) .*PAYS"):
            return "collect"
    if verb == "PAYS" and clause.says(r"[a-z]+ PAYS") and not clause.has("SEATED", "UNSEATED", "HOLDERS", *CROWDS):
        return "collect"  # "Your oil well pays $500."
    if verb == "GET" and clause.says(r"(BANK|TAX|TAX \S+) GET") and not clause.says("from BANK"):
        return "pay"  # "The tax man takes $500."
    if verb:
        return VERBS[verb]
    if clause.has("REFUND") or clause.says("from (BANK|EVERYONE|OTHERS|TREASURER|LEFT|RIGHT)|to YOU"):
        return "collect"
    if clause.says("to (BANK|EVERYONE|OTHERS|TREASURER|LEFT|RIGHT)") and not clause.has("DIVIDEND", "GAIN"):
        return "pay"
    ways = {way for noun, way in NOUNS.items() if clause.has(noun)}
    if ways == {"pay", "collect"} and clause.says("(TAX|LOSS) on (\\S+ )?(GAIN|DIVIDEND)|(GAIN|DIVIDEND) TAX"):
        return "pay"
    return ways.pop() if len(ways) == 1 else None


def with_people(effect: Effect, clause: Clause) -> Effect:
    """Adds who obeys the effect and who is on its other side, as the clause names them."""
    verb_at = next((at for at, mark in enumerate(clause.marks) if mark in VERBS), None)
    for at, mark in enumerate(clause.marks):
        if mark not in PARTIES and mark not in CROWDS:
            continue
        is_subject = not clause.says(f"(to|from) {mark}") and (verb_at is None or at < verb_at)
        deals_with_you = clause.has("TO_YOU") or clause.says("to YOU")
        is_paid_out = not effect.outgoing and clause.says(rf"to {mark}|PAYS? (\S+ )?{mark}")
        if mark in CROWDS and is_paid_out and not deals_with_you:
            effect = replace(effect, who=CROWDS[mark])  # "The Exchange pays every player $200."
        elif mark in CROWDS and is_subject and not deals_with_you:
            effect = replace(effect, who=CROWDS[mark])
        elif mark in CROWDS:
            effect = replace(effect, each=True)
        else:
            effect = replace(effect, party=PARTIES[mark])
            if is_subject and verb_at is not None and not deals_with_you and not clause.has("FROM_YOU"):
                # "The player on your left collects $200" is said from the other side.
                effect = replace(effect, kind="collect" if effect.outgoing else "pay")
    only_some_of_them = effect.each and clause.says("(EVERYONE|OTHERS) (SEATED|UNSEATED|HOLDING)")
    if (effect.each and effect.party) or only_some_of_them:
        raise Unclear
    if clause.says(r"^(PAY (\$\d+ )?(to )?|COLLECT \$\d+ from )EACH (\S+ )?(SEATED|UNSEATED|HOLDERS)"):
        raise Unclear
    return effect


def is_plain(clause: Clause, effect: Effect) -> bool:
    """Whether the clause says this sum and nothing else that could matter."""
    way = "to" if effect.outgoing else "from"
    rest = " ".join(clause.marks)
    for known in (f" {way} BANK", f" {way} LEFT", f" {way} RIGHT", f" {way} EVERYONE", f" {way} OTHERS"):
        rest = rest.replace(known, "")
    first, *others = rest.split()
    has_verb = first in ("PAY", "COLLECT")
    if has_verb and effect.outgoing and others[:1] in (["EVERYONE"], ["OTHERS"], ["BANK"]):
        others = others[1:]
    left = [mark for mark in (others if has_verb else [first, *others]) if mark not in RATES and mark[0] != "@"]
    words = [mark for mark in left if mark[0] not in "$#"]
    if len(left) - len(words) != 1 or (clause.stocks and not effect.per) or effect.per == "throw":
        return False
    if has_verb and not effect.per:  # The rest says what the money is for.
        return all(
            word in _PURPOSES or (not word.isupper() and word not in ("to", "from", "by", "with")) for word in words
        )
    return (has_verb or clause.has("TAX", "DIVIDEND")) and all(
        word in ("TAX", "DIVIDEND", "MORE", *PLAIN_WORDS) for word in words
    )
