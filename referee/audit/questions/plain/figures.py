"""Fills in a plain question about how something stood."""

from msgspec.structs import replace

from referee.audit.questions.plain import times
from referee.audit.questions.plain.question import PlainQuestion
from referee.audit.questions.topics import HOLDINGS, PRICE, STANDINGS
from referee.core.hooks.answers import Figure, Inquiry, Pick, When
from referee.core.rules import Refusal
from referee.core.state import BANK


def question_about(figure: Figure, question: PlainQuestion) -> Inquiry:
    _require_this_game(figure, question)
    _take_small_words(figure, question)
    is_a_change = figure.amounts is not None and figure is not STANDINGS and question.take("up", "down", "change")
    pick = _pick(figure, question, is_a_change)
    is_a_peak = pick in ("highest", "lowest")
    when = times.as_a_period(question.time, question.head) if is_a_peak else _when(figure, question, is_a_change)
    player, other = [*_players(figure, question, pick), None, None][:2]
    # "Is Metro the dearest?" is about all the stocks.
    is_among_stocks = figure is PRICE and (pick in ("most", "least") or question.names_several_stocks)
    inquiry = Inquiry(figure, player, other, None if is_among_stocks else question.asset, pick=pick, when=when)
    inquiry = replace(inquiry, number=_number(inquiry, question))
    question.require_all_taken()  # "Say when" is no help if a word would still be in the way.
    _require_a_time(figure, question, is_a_change or is_a_peak)
    return inquiry


def _require_this_game(figure: Figure, question: PlainQuestion) -> None:
    if question.has("last time") or (question.uses("overall") and figure is STANDINGS):
        raise Refusal("The record cannot say what happened in other games.")
    if question.take("win") and (question.has_a_time or not question.state.finished):
        raise Refusal("The record cannot say: nobody had won by then.", instead="`ask standings` gives the places.")


def _take_small_words(figure: Figure, question: PlainQuestion) -> None:
    if question.has("label") or (question.has("who") and figure is PRICE):
        raise question.stuck_on("label", "who")
    if question.has("where") and figure not in (STANDINGS, PRICE) and not question.all("where")[0].topic:
        raise question.stuck_on("where")
    if question.has("how much", "how many") and not figure.is_a_quantity:
        raise question.stuck_on("how much", "how many")
    question.take("where", "who", "left", "total", "than", "by", "between", "behind")
    if not question.has_a_time:
        question.take("now", "this" if question.uses("current") else "now")
    if figure.tense == "present":
        question.take("it", "to", "most")
    if figure is PRICE:
        question.take("dear")
    if figure is PRICE and question.asset:  # The answer gives the sum that set it.
        question.take("why", "happen", "to", "it")


def _when(figure: Figure, question: PlainQuestion, is_a_change: bool) -> When:
    time = question.time
    if time.relation == "start" and figure is PRICE:
        raise Refusal("That may be before or after the new prices.", instead="Ask for the price in one year.")
    if is_a_change and time.relation not in ("", "in", "since", "span"):
        raise question.stuck_on("up", "down", "change")
    if time.relation == "since" and not is_a_change:  # The two ends do not show that Ann has held it throughout.
        raise Refusal("The record gives a figure at one time.", instead="Ask how much it has changed, or use `why`.")
    question.is_a_guess |= time.is_a_guess or time.relation == "start"
    # "Is Metro up?" is about its last move, which the answer gives. "Has it gone up?" may be about the whole game.
    if is_a_change and not question.has_a_time and question.has("have", "total", "player", "who", "most", "least"):
        question.is_a_guess = True
        return When(0, None)
    return times.as_a_moment(time, question.head, is_a_change)


def _require_a_time(figure: Figure, question: PlainQuestion, is_over_time: bool) -> None:
    if figure.tense == "present" and (question.has("past") or question.has_a_time) and not question.time.when.by_entry:
        raise Refusal("The record cannot say that of a whole stretch of play.", instead="Name an entry, or use `log`.")
    is_timeless = figure.tense != "any" or question.state.finished or is_over_time or question.has("happen")
    if question.has("past") and not question.has_a_time and not is_timeless:
        raise Refusal("Say when.", instead=f"Add `{question.state.period_name} 2` or `entry 9`, or ask about now.")


def _players(figure: Figure, question: PlainQuestion, pick: Pick) -> list[str]:
    players = question.players
    if not players and question.has("he") and not question.has_a_time and not question.has("past"):
        waited_for = question.context.game.waiting(question.state).players
        if len(waited_for) == 1 and question.take("he"):
            return list(waited_for)
    if (
        players == [BANK]
        and figure is HOLDINGS
        and question.asset
        and question.answers.supply(question.state, question.asset)
    ):
        return []
    if BANK in players:
        raise question.stuck_on("player")
    is_about_everyone = question.has("who") or pick in ("most", "least")  # "Who has more than Ann?"
    return [] if len(players) == 1 and is_about_everyone and figure is not STANDINGS else players


def _pick(figure: Figure, question: PlainQuestion, is_a_change: bool) -> Pick:
    if figure is STANDINGS:
        is_last = question.take("least", "last") or (question.has("behind") and question.has("who"))
        question.take("most")
        return "least" if is_last and not (question.players or question.has("ordinal")) else ""
    if figure.tense == "present":
        return ""
    if question.names_several_stocks or question.time.relation == "pair":  # The answer gives both.
        question.take("most", "least")
        return ""
    if question.has("than") and figure is PRICE:
        raise question.stuck_on("than")
    if not is_a_change and _is_a_peak(figure, question):
        question.take("peak", "most", "least", "when", "overall")
        return "lowest" if question.has("least") or question.uses("how low") else "highest"
    question.take("peak")
    pick = question.take_a_ranking()
    if pick and len(question.players) < 2:
        _require_a_ranking(figure, question, is_a_change)
    if (
        question.has("who") and question.has("than") and question.players
    ):  # Several may have more than Ann, so all are given.
        return ""
    if is_a_change and question.has("down") and (pick or not (question.players or question.asset)):
        return "most" if pick == "least" else "least"
    return pick if len(question.players) < 2 else ""


def _require_a_ranking(figure: Figure, question: PlainQuestion, is_a_change: bool) -> None:
    """Only players and stocks are ranked, and never one player's stocks or one stock's years."""
    names_one = bool(question.players) or (figure is PRICE and bool(question.asset))
    is_among_its_own = (
        names_one and not question.has("who") and (question.at(0).has("what", "how") or question.has("than"))
    )
    if is_among_its_own or (is_a_change and question.has("peak") and not question.has_a_time):
        raise question.stuck_on("most", "least")


def _is_a_peak(figure: Figure, question: PlainQuestion) -> bool:
    """Whether "highest" is among times, as in "Metro's highest price", and not among stocks or players."""
    is_open_ended = question.time.relation in ("before", "by", "since", "after") and not question.has("who")
    if (
        not question.has("peak", "most", "least")
        or question.has("than")
        or (question.time.when.is_one and not is_open_ended)
    ):
        return False
    if question.players or (question.asset and figure is PRICE):
        return (len(question.players) < 2 and not question.at(0).has("be", "present", "have")) or question.has(
            "what", "past"
        )
    return question.has("when", "overall") or (figure is PRICE and question.has("past", "total"))


def _number(inquiry: Inquiry, question: PlainQuestion) -> int | None:
    figure, numbers, places = inquiry.topic, question.all("number"), question.all("ordinal")
    if figure is STANDINGS:
        if len(places) == 1 and not question.has("last", "least", "behind") and question.take("ordinal"):
            return None if question.players else places[0].number
    elif "number" in figure.parts and len(numbers) == 1 and not inquiry.player:
        is_a_quantity = question.at(question.first("number") + 1).has(
            "asset", "shares"
        )  # "20 Metro", not "is Metro 94"
        if figure is not PRICE or is_a_quantity:
            question.take("number")
            return numbers[0].number
    if (inquiry.player or inquiry.asset) and not question.has("who"):
        question.doubt_numbers()
    return None
