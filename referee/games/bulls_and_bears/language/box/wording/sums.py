"""Reads a part of the box's wording that holds a sum: which way it goes, between whom, and at what rate."""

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


def figures(part: CardWords) -> list[int]:
    """The sums that could be what changes hands. The $10,000 of "interest on a $10,000 loan" is not one."""
    marks = ("", *(mark for mark in part.marks if mark != "MORE"), "")
    sums, bare = [], []
    for before, mark, after in zip(marks, marks[1:], marks[2:], strict=False):
        if mark[0] == "$" and before not in ("on", "PAR"):
            sums.append(int(mark[1:]))
        elif mark[0] == "#" and before != "PAR" and not _counts_something(after):
            number = int(mark[1:])
            if after in RATES or (number and number % 100 == 0 and part.has(*VERBS, *NOUNS)):
                bare.append(number)
    return sums or bare


def _counts_something(mark: str) -> bool:
    return mark in ("SHARES", "CERTIFICATES", "SPACES", "TIMES") or mark.startswith("@")


def verb_of(part: CardWords) -> str:
    """The verb nearest before the sum, or else the first after it. In "Pay Gains Tax", the sure verb wins."""
    at = next((at for at, mark in enumerate(part.marks) if mark[0] == "$"), len(part.marks))
    if part.marks[0] in ("PAY", "COLLECT") and not part.has("TO_YOU", "FROM_YOU"):
        return part.marks[0]
    return next((mark for mark in (*reversed(part.marks[:at]), *part.marks[at:]) if mark in VERBS), "")


def way_of(part: CardWords) -> Way | None:
    """Whether the one whom the part addresses pays or collects."""
    if part.has("POORER") or part.says("from YOU"):
        return "pay"
    if part.has("RICHER") or (part.says("to YOU") and not part.says("^PAY")):
        return "collect"
    if not (verb := verb_of(part)):
        return _way_without_a_verb(part)
    if _is_someone_elses_doing(verb, part):
        return "collect" if VERBS[verb] == "pay" else "pay"
    return VERBS[verb]


def _is_someone_elses_doing(verb: str, part: CardWords) -> bool:
    """Whether the verb's subject is not the player, as in "Your oil well pays $500"."""
    subject = CardWords(part.marks[: part.marks.index(verb)])
    if not subject.marks or subject.has(*CROWDS, *PARTIES, *_PLAYERS) or subject.says("he|she"):
        return False
    if verb == "PAY":
        return bool(subject.says(r"(BANK|ALL_STOCK|@\S+)( [a-z]+| EACH)?$"))
    return verb == "PAYS" or (verb == "TAKES" and not part.has("DIVIDEND", "GAIN") and not part.says("from BANK"))


def _way_without_a_verb(part: CardWords) -> Way | None:
    if part.has("REFUND") or part.says(r"from (BANK|EVERYONE|OTHERS|TREASURER|LEFT|RIGHT)|TAX from \S+"):
        return "collect"
    if part.says("to (BANK|EVERYONE|OTHERS|TREASURER|LEFT|RIGHT)") and not part.has("DIVIDEND", "GAIN"):
        return "pay"
    if part.says(r"(BUY|SELL) .*for \$\d+"):  # Something that is not in the game, such as a yacht.
        return "pay" if part.has("BUY") else "collect"
    if part.says(r"(TAX|LOSS) on (\S+ )?(GAIN|DIVIDEND)|(GAIN|DIVIDEND) (TAX|(to|for) LOSS)|LOSS GAIN"):
        return "pay"
    ways = {way for noun, way in NOUNS.items() if part.has(noun)}
    return ways.pop() if len(ways) == 1 else None


def names_an_unknown_player(part: CardWords) -> bool:
    """Whether it names someone such as "the player opposite". "This player" is only the player on turn."""
    return part.has("PERSON") and not part.says(f"^(this )?PERSON ({'|'.join(VERBS)}|SKIP)")


def with_people(effect: Effect, part: CardWords) -> Effect:
    """Adds who obeys the effect and who is on its other side, as the part names them."""
    verb_at = next((at for at, mark in enumerate(part.marks) if mark in VERBS), len(part.marks))
    deals_with_you = part.has("TO_YOU", "FROM_YOU") or part.says("(to|from) YOU")
    for at, mark in enumerate(part.marks):
        is_subject = at < verb_at and not part.says(f"(to|from) {mark}") and not deals_with_you
        if mark in CROWDS:
            # "The Exchange pays every player $200."
            is_paid_out = not effect.outgoing and not deals_with_you and part.says(rf"to {mark}|PAYS? (\S+ )?{mark}")
            effect = replace(effect, who=CROWDS[mark]) if is_subject or is_paid_out else replace(effect, each=True)
        elif mark in PARTIES and is_subject and verb_at < len(part.marks):
            if part.has("BANK"):
                raise Unclear  # No effect can say that another player deals with the Exchange.
            # "The player on your left collects $200" is said from the other side.
            effect = replace(effect, kind=_OPPOSITES[effect.kind], party=PARTIES[mark])
        elif mark in PARTIES:
            effect = replace(effect, party=PARTIES[mark])
    only_some_of_them = effect.each and part.says("(EVERYONE|OTHERS) (SEATED|UNSEATED|HOLDING)")
    if (effect.each and effect.party) or only_some_of_them:
        raise Unclear
    if part.says(r"^(PAY (\$\d+ )?|PAY .*to |COLLECT .*from )EACH (\S+ )?(SEATED|UNSEATED|HOLDERS)"):
        raise Unclear
    return effect
