"""What `referee box` asks, checks and prints for Bulls and Bears."""

from collections.abc import Hashable

from msgspec.structs import replace

from referee.core import limits
from referee.core.entries import Lesson
from referee.core.hooks.box import BoxCard, GameBox
from referee.core.text import counted, dollars, fold, sentence
from referee.core.views import Block, Circuit, Grid
from referee.core.waiting import Waiting
from referee.games.bulls_and_bears.rules import oddities
from referee.games.bulls_and_bears.rules.entries import ForgetCard, ForgetSpace, TeachCard, TeachSpace, TeachStock, Walk
from referee.games.bulls_and_bears.rules.state import Exchange
from referee.games.bulls_and_bears.screens import table_screen


def prompt(state: Exchange) -> Waiting:
    hint = "Type a card as it is printed. `check` says what is missing, and `quit` leaves."
    card = Waiting("card", f"Card {len(state.cards) + 1}", "", hint, ("Hot tip: Collect $500", "teach board"))
    if state.cards or not (unknown := oddities.unknown_spaces(state)):
        return card
    return replace(
        card,
        hint="You may also type a card as it is printed.",
        default="teach board",
        default_does="reads out the board",
        advice=f"I have yet to learn {counted(len(unknown), 'space')}. `teach board` reads them out, one by one.",
    )


def subject(lesson: Lesson) -> Hashable:
    match lesson:
        case Walk():
            return None
        case TeachSpace() | ForgetSpace():
            return "space", lesson.space
        case TeachCard():
            return "card", lesson.face.label.casefold() or lesson.face.effects
        case ForgetCard():
            return "card", lesson.name.casefold() or lesson.effects
        case TeachStock():
            return "stock", fold(lesson.name)
    return type(lesson)


def as_a_further_card(state: Exchange, lesson: Lesson) -> Lesson | None:
    """Two cards may both be headed "Dividend:". The later then goes by its whole wording."""
    if not isinstance(lesson, TeachCard) or not (known := state.cards.get(lesson.face.label.casefold())):
        return None
    face = lesson.face
    if not (face.wording and known.wording) or fold(face.printed) == fold(known.printed):
        return None
    if len(face.printed) <= limits.LABEL:
        return TeachCard(replace(face, label=face.printed, wording=""))
    return TeachCard(replace(face, label=f"{face.printed[: limits.LABEL - 8]}… ({len(state.cards) + 1})"))


def board(state: Exchange) -> list[Block]:
    rows = []
    for space in range(state.size or max(state.spaces) + 1):
        face = state.spaces.get(space)
        meaning = sentence(face.meaning(state, in_full=True)) if face else "Not known"
        if space and space == state.toll:
            meaning += ". The last corner, where the toll is paid"
        rows.append((str(space), face.printed if face else "", meaning))
    stocks = tuple((stock.name, dollars(stock.par)) for stock in state.stocks.values())
    circuit = next(block for block in table_screen.board(state) if isinstance(block, Circuit))
    return [
        replace(circuit, centre=(Grid("Stocks", ("Stock", "Par of 100 shares"), stocks),)),
        Grid("Spaces", ("Space", "Wording", "Meaning"), tuple(rows), "><<"),
    ]


def cards(state: Exchange) -> list[BoxCard]:
    faces = state.cards.values()
    return [BoxCard(face.printed, sentence(face.meaning(state, in_full=True)), face.effects) for face in faces]


BOX = GameBox(
    prompt=prompt,
    subject=subject,
    as_a_further_card=as_a_further_card,
    missing=oddities.missing,
    against_the_sheet=oddities.against_the_sheet,
    board=board,
    cards=cards,
)
