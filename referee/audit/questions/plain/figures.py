"""Fills in a plain question about how something stood."""

from msgspec.structs import replace

from referee.audit.questions.plain import times
from referee.audit.questions.plain.question import PlainQuestion
from referee.audit.questions.topics import HOLDINGS, PRICE, STANDINGS
from referee.core.hooks.answers import Figure, Inquiry, Pick, When
from referee.core.rules import Refusal
from referee.core.state import BANK


def question_about(figure: Figure, asked: PlainQuestion) -> Inquiry:
    _require_this_game(figure, asked)
    _take_small_words(figure, asked)
    is_a_change = figure.amounts is not None and figure is not STANDINGS and asked.take("up", "down", "change")
    pick = _pick(figure, asked, is_a_change)
    is_a_peak = pick in ("highest", "lowest")
    when = times.as_a_period(asked.time, asked.head) if is_a_peak else _when(figure, asked, is_a_change)
    player, other = [*_players(figure, asked, pick), None, None][:2]
    # "Is Metro the dearest?" is about all the stocks.
    is_among_stocks = figure is PRICE and (pick in ("most", "least") or asked.names_several_stocks)
    question = Inquiry(figure, player, other, None if is_among_stocks else asked.asset, pick=pick, when=when)
    question = replace(question, number=_number(question, asked))
    asked.require_all_taken()  # "Say when" is no help if a word would still be in the way.
    _require_a_time(figure, asked, is_a_change or is_a_peak)
    return question


def _require_this_game(figure: Figure, asked: PlainQuestion) -> None:
    if asked.has("last time") or (asked.uses("overall") and figure is STANDINGS):
        raise Refusal("The record cannot say what happened in other games.")
    if asked.take("win") and (asked.has_a_time or not asked.state.finished):
        raise Refusal("The record cannot say: nobody had won by then.", instead="`ask standings` gives the places.")


def _take_small_words(figure: Figure, asked: PlainQuestion) -> None:
    if asked.has("label") or (asked.has("who") and figure is PRICE):
        raise asked.stuck_on("label", "who")
    if asked.has("where") and figure not in (STANDINGS, PRICE) and not asked.all("where")[0].topic:
        raise asked.stuck_on("where")
    if asked.has("how much", "how many") and not figure.is_a_quantity:
        raise asked.stuck_on("how much", "how many")
    asked.take("where", "who", "left", "total", "than", "by", "between", "behind")
    if not asked.has_a_time:
        asked.take("now", "this" if asked.uses("current") else "now")
    if figure.tense == "present":
        asked.take("it", "to", "most")
    if figure is PRICE:
        asked.take("dear")
    if figure is PRICE and asked.asset:  # The answer gives the sum that set it.
        asked.take("why", "happen", "to", "it")


def _when(figure: Figure, asked: PlainQuestion, is_a_change: bool) -> When:
    time = asked.time
    if time.relation == "start" and figure is PRICE:
        raise Refusal("That may be before or after the new prices.", instead="Ask for the price in one year.")
    if is_a_change and time.relation not in ("", "in", "since", "span"):
        raise asked.stuck_on("up", "down", "change")
    if time.relation == "since" and not is_a_change:  # The two ends do not show that Ann has held it throughout.
        raise Refusal("The record gives a figure at one time.", instead="Ask how much it has changed, or use `why`.")
    asked.is_a_guess |= time.is_a_guess or time.relation == "start"
    # "Is Metro up?" is about its last move, which the answer gives. "Has it gone up?" may be about the whole game.
    if is_a_change and not asked.has_a_time and asked.has("have", "total", "player", "who", "most", "least"):
        asked.is_a_guess = True
        return When(0, None)
    return times.as_a_moment(time, asked.head, is_a_change)


def _require_a_time(figure: Figure, asked: PlainQuestion, is_over_time: bool) -> None:
    if figure.tense == "present" and (asked.has("past") or asked.has_a_time) and not asked.time.when.by_entry:
        raise Refusal("The record cannot say that of a whole stretch of play.", instead="Name an entry, or use `log`.")
    is_timeless = figure.tense != "any" or asked.state.finished or is_over_time or asked.has("happen")
    if asked.has("past") and not asked.has_a_time and not is_timeless:
        raise Refusal("Say when.", instead=f"Add `{asked.state.period_name} 2` or `entry 9`, or ask about now.")


def _players(figure: Figure, asked: PlainQuestion, pick: Pick) -> list[str]:
    players = asked.players
    if not players and asked.has("he") and not asked.has_a_time and not asked.has("past"):
        waited_for = asked.context.game.waiting(asked.state).players
        if len(waited_for) == 1 and asked.take("he"):
            return list(waited_for)
    if players == [BANK] and figure is HOLDINGS and asked.asset and asked.answers.supply(asked.state, asked.asset):
        return []
    if BANK in players:
        raise asked.stuck_on("player")
    is_about_everyone = asked.has("who") or pick in ("most", "least")  # "Who has more than Ann?"
    return [] if len(players) == 1 and is_about_everyone and figure is not STANDINGS else players


def _pick(figure: Figure, asked: PlainQuestion, is_a_change: bool) -> Pick:
    if figure is STANDINGS:
        is_last = asked.take("least", "last") or (asked.has("behind") and asked.has("who"))
        asked.take("most")
        return "least" if is_last and not (asked.players or asked.has("ordinal")) else ""
    if figure.tense == "present":
        return ""
    if asked.names_several_stocks or asked.time.relation == "pair":  # The answer gives both.
        asked.take("most", "least")
        return ""
    if asked.has("than") and figure is PRICE:
        raise asked.stuck_on("than")
    if not is_a_change and _is_a_peak(figure, asked):
        asked.take("peak", "most", "least", "when", "overall")
        return "lowest" if asked.has("least") or asked.uses("how low") else "highest"
    asked.take("peak")
    pick = asked.take_a_ranking()
    if pick and len(asked.players) < 2:
        _require_a_ranking(figure, asked, is_a_change)
    if asked.has("who") and asked.has("than") and asked.players:  # Several may have more than Ann, so all are given.
        return ""
    if is_a_change and asked.has("down") and (pick or not (asked.players or asked.asset)):
        return "most" if pick == "least" else "least"
    return pick if len(asked.players) < 2 else ""


def _require_a_ranking(figure: Figure, asked: PlainQuestion, is_a_change: bool) -> None:
    """Only players and stocks are ranked, and never one player's stocks or one stock's years."""
    names_one = bool(asked.players) or (figure is PRICE and bool(asked.asset))
    is_among_its_own = names_one and not asked.has("who") and (asked.at(0).has("what", "how") or asked.has("than"))
    if is_among_its_own or (is_a_change and asked.has("peak") and not asked.has_a_time):
        raise asked.stuck_on("most", "least")


def _is_a_peak(figure: Figure, asked: PlainQuestion) -> bool:
    """Whether "highest" is among times, as in "Metro's highest price", and not among stocks or players."""
    is_open_ended = asked.time.relation in ("before", "by", "since", "after") and not asked.has("who")
    if not asked.has("peak", "most", "least") or asked.has("than") or (asked.time.when.is_one and not is_open_ended):
        return False
    if asked.players or (asked.asset and figure is PRICE):
        return (len(asked.players) < 2 and not asked.at(0).has("be", "present", "have")) or asked.has("what", "past")
    return asked.has("when", "overall") or (figure is PRICE and asked.has("past", "total"))


def _number(question: Inquiry, asked: PlainQuestion) -> int | None:
    figure, numbers, places = question.topic, asked.all("number"), asked.all("ordinal")
    if figure is STANDINGS:
        if len(places) == 1 and not asked.has("last", "least", "behind") and asked.take("ordinal"):
            return None if asked.players else places[0].number
    elif "number" in figure.parts and len(numbers) == 1 and not question.player:
        is_a_quantity = asked.at(asked.first("number") + 1).has("asset", "shares")  # "20 Metro", not "is Metro 94"
        if figure is not PRICE or is_a_quantity:
            asked.take("number")
            return numbers[0].number
    if (question.player or question.asset) and not asked.has("who"):
        asked.doubt_numbers()
    return None
