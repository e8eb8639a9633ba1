"""Makes the inquiry for a plain question about how something stood.

Each part of the inquiry has one function. It works out that part, and accounts for the cues that it has used.
"""

from referee.audit.questions.plain import times
from referee.audit.questions.plain.question import PlainQuestion
from referee.audit.questions.plain.question_words import NotUnderstood
from referee.audit.questions.topics import HOLDINGS, PRICE, STANDINGS
from referee.core.hooks.answers import Figure, Inquiry, Pick, When
from referee.core.rules import Refusal
from referee.core.state import BANK


def inquiry_about(figure: Figure, question: PlainQuestion) -> Inquiry:
    _require_this_game(question)
    _account_for_small_words(figure, question)
    is_a_change = figure.amounts is not None and figure is not STANDINGS and question.has("up", "down", "change")
    if is_a_change:
        question.account_for("up", "down", "change")
    pick = _pick(figure, question, is_a_change)
    is_a_peak = pick in ("highest", "lowest")
    when = times.as_a_period(question.time, question.head) if is_a_peak else _when(figure, question, is_a_change)
    player, other = [*_players(figure, question, pick), None, None][:2]
    # "Is Metro the dearest?" is about all the stocks.
    is_among_stocks = figure is PRICE and (pick in ("most", "least") or question.names_several_stocks)
    asset = None if is_among_stocks else question.asset
    number = _place(question) if figure is STANDINGS else _number(figure, question, player)
    if number is None and (player or asset) and not question.has("who"):
        question.drop_numbers_as_a_guess()
    question.require_all_accounted_for()  # This comes first, since "Say when" is no help while a word is left over.
    _require_a_time(figure, question, is_a_change or is_a_peak)
    return Inquiry(figure, player, other, asset, number, pick=pick, when=when)


def _require_this_game(question: PlainQuestion) -> None:
    if question.has("last time"):
        raise Refusal("The record cannot say what happened in other games.")
    if question.has("win") and (question.has_a_time or not question.state.finished):
        raise Refusal("The record cannot say: nobody had won by then.")
    question.account_for("win")


def _account_for_small_words(figure: Figure, question: PlainQuestion) -> None:
    if question.has("label") or (question.has("who") and figure is PRICE):
        raise NotUnderstood
    where = question.all("where")
    if where and figure not in (STANDINGS, PRICE) and not where[0].topic:
        raise NotUnderstood
    if question.has("how much", "how many") and not figure.is_a_quantity:
        raise NotUnderstood
    question.account_for("where", "who", "left", "total", "than", "by", "between", "behind")
    if not question.has_a_time:
        question.account_for("now")
        if question.uses("current"):
            question.account_for("this")
    if figure.tense == "present":
        question.account_for("it", "to", "most")
    if figure is PRICE:
        question.account_for("dear")
    if figure is PRICE and question.asset:  # The answer gives the sum that set the price, and so says why.
        question.account_for("why", "happen", "to", "it")


def _when(figure: Figure, question: PlainQuestion, is_a_change: bool) -> When:
    time = question.time
    if time.relation == "start" and figure is PRICE:
        raise Refusal("That may be before or after the new prices.", instead="Ask for the price in one year.")
    if is_a_change and time.relation not in ("", "in", "since", "span"):
        raise NotUnderstood
    if time.relation == "since" and not is_a_change:  # The two ends do not show that Ann has held it throughout.
        raise Refusal("The record gives a figure at one time.", instead="Ask how much it has changed, or use `why`.")
    if time.is_a_guess or time.relation == "start":
        question.is_a_guess = True
    # "Is Metro up?" is about its last move, which the answer gives. "Has it gone up?" may be about the whole game.
    if is_a_change and not question.has_a_time and question.has("have", "total", "player", "who", "most", "least"):
        question.is_a_guess = True
        return When(0, None)
    return times.as_a_moment(time, question.head, is_a_change)


def _require_a_time(figure: Figure, question: PlainQuestion, is_over_time: bool) -> None:
    looks_back = question.has("past") or question.has_a_time
    if figure.tense == "present" and looks_back and not question.time.when.by_entry:
        raise Refusal("The record cannot say that of a whole period of play.", instead="Name an entry, or use `log`.")
    is_timeless = figure.tense != "any" or question.state.finished or is_over_time or question.has("happen")
    if question.has("past") and not question.has_a_time and not is_timeless:
        raise Refusal("Say when.", instead=f"Add `{question.state.period_name} 2` or `entry 9`, or ask about now.")


def _players(figure: Figure, question: PlainQuestion, pick: Pick) -> list[str]:
    players = question.players
    if not players and question.has("he") and not question.has_a_time and not question.has("past"):
        waited_for = question.context.game.waiting(question.state).players
        if len(waited_for) == 1:  # "What can he afford?" is about whoever the table is waiting for.
            question.account_for("he")
            return list(waited_for)
    has_a_supply = figure is HOLDINGS and question.asset and question.answers.supply(question.state, question.asset)
    if players == [BANK] and has_a_supply:
        return []  # The answer about all the holders says what the bank has left.
    if BANK in players:
        raise NotUnderstood
    is_about_everyone = question.has("who") or pick in ("most", "least")  # "Who has more than Ann?"
    return [] if len(players) == 1 and is_about_everyone and figure is not STANDINGS else players


def _pick(figure: Figure, question: PlainQuestion, is_a_change: bool) -> Pick:
    if figure is STANDINGS:
        question.account_for("most", "least", "last")
        is_last = question.has("least", "last") or (question.has("behind") and question.has("who"))
        return "least" if is_last and not (question.players or question.has("ordinal")) else ""
    if figure.tense == "present":
        return ""
    question.account_for("most", "least")
    if question.names_several_stocks or question.time.relation == "pair":
        return ""  # The answer gives both stocks, or both times.
    if question.has("than") and figure is PRICE:
        raise NotUnderstood
    question.account_for("peak")
    if not is_a_change and _is_a_peak(figure, question):
        question.account_for("when", "overall")
        return "lowest" if question.has("least") or question.uses("how low") else "highest"
    return _ranking(figure, question, is_a_change)


def _ranking(figure: Figure, question: PlainQuestion, is_a_change: bool) -> Pick:
    ranking, players = question.ranking(), question.players
    if ranking and len(players) < 2:
        _require_something_to_rank(figure, question, is_a_change)
    if question.has("who") and question.has("than") and players:
        return ""  # Several may have more than Ann, so the answer gives them all.
    if is_a_change and question.has("down") and (ranking or not (players or question.asset)):
        return "most" if ranking == "least" else "least"  # Whatever fell the most has changed by the least.
    return ranking if len(players) < 2 else ""


def _require_something_to_rank(figure: Figure, question: PlainQuestion, is_a_change: bool) -> None:
    """Only players and stocks are ranked, and never one player's stocks or one stock's years."""
    names_one = bool(question.players) or (figure is PRICE and bool(question.asset))
    asks_which = question.at(0).has("what", "how") or question.has("than")
    if names_one and asks_which and not question.has("who"):
        raise NotUnderstood
    if is_a_change and question.has("peak") and not question.has_a_time:
        raise NotUnderstood  # "The biggest rise" may be in any year.


def _is_a_peak(figure: Figure, question: PlainQuestion) -> bool:
    """Whether "highest" is among times, as in "Metro's highest price", and not among stocks or players."""
    if not question.has("peak", "most", "least") or question.has("than"):
        return False
    is_open_ended = question.time.relation in ("before", "by", "since", "after") and not question.has("who")
    if question.time.when.is_one and not is_open_ended:
        return False
    if question.players or (question.asset and figure is PRICE):
        compares_now = len(question.players) == 2 or question.at(0).has("be", "present", "have")  # "Is Metro highest?"
        return not compares_now or question.has("what", "past")
    return question.has("when", "overall") or (figure is PRICE and question.has("past", "total"))


def _place(question: PlainQuestion) -> int | None:
    """The place in "who is second". "Is Ann second?" is answered by the place that she has."""
    places = question.all("ordinal")
    if len(places) != 1 or question.has("last", "least", "behind"):
        return None
    question.account_for("ordinal")
    return None if question.players else places[0].number


def _number(figure: Figure, question: PlainQuestion, player: str | None) -> int | None:
    """The quantity in "what do 20 Metro cost", or the space in "what is on space 9"."""
    numbers = question.all("number")
    if "number" not in figure.parts or len(numbers) != 1 or player:
        return None
    is_a_quantity = question.at(question.first("number") + 1).has("asset", "shares")
    if figure is PRICE and not is_a_quantity:
        return None  # In "is Metro 94", the number is a price and not a quantity.
    question.account_for("number")
    return numbers[0].number
