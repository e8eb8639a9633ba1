"""Reads a clause of the box's wording that holds a sum: which way it goes, between whom, and at what rate."""

from typing import Literal

from msgspec.structs import replace

from referee.games.bulls_and_bears.language.box.wording.marks import CardWords
from referee.games.bulls_and_bears.rules.effects import Effect, EffectKind, Party, Unit, Who

Way = Literal["pay", "collect"]

VERBS: dict[str, Way] = {
    **dict.fromkeys(("PAY", "PAYS", "GIVE", "LOSE", "FROM_YOU", "POORER"), "pay"),
    **dict.fromkeys(("COLLECT", "GET", "TAKES", "TO_YOU", "RICHER"), "collect"),
}
NOUNS: dict[str, Way] = {"TAX": "pay", "LOSS": "pay", "DIVIDEND": "collect", "GAIN": "collect", "REFUND": "collect"}
RATES: dict[str, Unit] = {"PER_SHARE": "share", "PER_CERTIFICATE": "certificate", "PER_THROW": "throw"}
PARTIES: dict[str, Party] = {"TREASURER": "treasurer", "LEFT": "left", "RIGHT": "right"}
_PLAYERS = ("YOU", "PERSON", "HOLDERS", "HOLDING", "SEATED", "UNSEATED", "IF_SEAT", "LACKING", "ELSE")
_OPPOSITES: dict[EffectKind, EffectKind] = {
    "pay": "collect",
    "collect": "pay",
    "take": "surrender",
    "surrender": "take",
}
CROWDS: dict[str, Who] = {"EVERYONE": "everyone", "OTHERS": "others"}


class Unclear(Exception):
    """The wording has no likeliest meaning. It may say why."""


def figures(clause: CardWords) -> list[int]:
    """The sums that could be what changes hands. The $10,000 of "interest on a $10,000 loan" is not one."""
    marks = ("", *(mark for mark in clause.marks if mark != "MORE"), "")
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


def verb_of(clause: CardWords) -> str:
    """The verb nearest before the sum, or else the first after it. In "Pay Gains Tax", the sure verb wins."""
    at = next((at for at, mark in enumerate(clause.marks) if mark[0] == "$"), len(clause.marks))
    if clause.marks[0] in ("PAY", "COLLECT") and not clause.has("TO_YOU", "FROM_YOU"):
        return clause.marks[0]
    return next((mark for mark in (*reversed(clause.marks[:at]), *clause.marks[at:]) if mark in VERBS), "")


def way_of(clause: CardWords) -> Way | None:
    """Whether the one whom the clause addresses pays or collects."""
    if clause.has("POORER") or clause.says("from YOU"):
        return "pay"
    if clause.has("RICHER") or (clause.says("to YOU") and not clause.says("^PAY")):
        return "collect"
    if not (verb := verb_of(clause)):
        return _way_without_a_verb(clause)
    if _is_someone_elses_doing(verb, clause):
        return "collect" if VERBS[verb] == "pay" else "pay"
    return VERBS[verb]


def _is_someone_elses_doing(verb: str, clause: CardWords) -> bool:
    """As in "Your oil well pays $500" and "The tax man takes $500"."""
    subject = CardWords(clause.marks[: clause.marks.index(verb)])
    if not subject.marks or subject.has(*CROWDS, *PARTIES, *_PLAYERS) or subject.says("he|she"):
        return False
    if verb == "PAY":
        return bool(subject.says(r"(BANK|ALL_STOCK|@\S+)( [a-z]+| EACH)?$"))
    return verb == "PAYS" or (verb == "TAKES" and not clause.has("DIVIDEND", "GAIN") and not clause.says("from BANK"))


def _way_without_a_verb(clause: CardWords) -> Way | None:
    if clause.has("REFUND") or clause.says(r"from (BANK|EVERYONE|OTHERS|TREASURER|LEFT|RIGHT)|TAX from \S+"):
        return "collect"
    if clause.says("to (BANK|EVERYONE|OTHERS|TREASURER|LEFT|RIGHT)") and not clause.has("DIVIDEND", "GAIN"):
        return "pay"
    if clause.says(r"(BUY|SELL) .*for \$\d+"):  # Something that is not in the game, such as a yacht.
        return "pay" if clause.has("BUY") else "collect"
    if clause.says(r"(TAX|LOSS) on (\S+ )?(GAIN|DIVIDEND)|(GAIN|DIVIDEND) (TAX|(to|for) LOSS)|LOSS GAIN"):
        return "pay"
    ways = {way for noun, way in NOUNS.items() if clause.has(noun)}
    return ways.pop() if len(ways) == 1 else None


def names_an_unknown_player(clause: CardWords) -> bool:
    """As "the player opposite" does. "This player pays" is only the player on turn."""
    return clause.has("PERSON") and not clause.says(f"^(this )?PERSON ({'|'.join(VERBS)}|SKIP)")


def with_people(effect: Effect, clause: CardWords) -> Effect:
    """Adds who obeys the effect and who is on its other side, as the clause names them."""
    verb_at = next((at for at, mark in enumerate(clause.marks) if mark in VERBS), len(clause.marks))
    deals_with_you = clause.has("TO_YOU", "FROM_YOU") or clause.says("(to|from) YOU")
    for at, mark in enumerate(clause.marks):
        is_subject = at < verb_at and not clause.says(f"(to|from) {mark}") and not deals_with_you
        if mark in CROWDS:
            # "The Exchange pays every player $200."
            is_paid_out = not effect.outgoing and not deals_with_you and clause.says(rf"to {mark}|PAYS? (\S+ )?{mark}")
            effect = replace(effect, who=CROWDS[mark]) if is_subject or is_paid_out else replace(effect, each=True)
        elif mark in PARTIES and is_subject and verb_at < len(clause.marks):
            if clause.has("BANK"):
                raise Unclear  # That player and the Exchange, with the player on turn left out.
            # "The player on your left collects $200" is said from the other side.
            effect = replace(effect, kind=_OPPOSITES[effect.kind], party=PARTIES[mark])
        elif mark in PARTIES:
            effect = replace(effect, party=PARTIES[mark])
    only_some_of_them = effect.each and clause.says("(EVERYONE|OTHERS) (SEATED|UNSEATED|HOLDING)")
    if (effect.each and effect.party) or only_some_of_them:
        raise Unclear
    if clause.says(r"^(PAY (\$\d+ )?|PAY .*to |COLLECT .*from )EACH (\S+ )?(SEATED|UNSEATED|HOLDERS)"):
        raise Unclear
    return effect
