"""`timer`: a countdown on every screen, for a length of time or to a time of day."""

import re
from datetime import datetime, time, timedelta
from functools import partial
from math import ceil

from referee.core.conversation import Conversation
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.text import counted
from referee.core.views import Document, Text
from referee.language.grammar import ParseContext, Query, Verb, command
from referee.language.words import Words
from referee.table.table import Table

_HOUR = 3600
_MOST_HOURS = 12
_FEWEST_PLAIN_SECONDS = 30  # A smaller bare number is more often meant as minutes.
_LENGTH = (
    r"(?:(?P<hours>\d{1,2}(?:\.\d+)?) ?(?:hours?|hrs?|h|:(?=\d\d:)) ?(?:and )?)?"
    r"(?:(?P<minutes>\d{1,4}) ?(?:minutes?|mins?|m|:|(?(hours)$|(?!))) ?(?:and )?)?"  # In `1h 30`, 30 is minutes.
    r"(?:(?P<seconds>\d{1,9}) ?(?:seconds?|secs?|s)?)?"
)
_TIME_OF_DAY = (
    r"(?:(?P<until>until|till|to|at) )?(?P<hour>\d\d?)(?:[:.]?(?P<minute>[0-5]\d))? ?"
    r"(?:(?P<half>[ap])\.?m\.?|(?P<o_clock>o'? ?clock))?"
)
_EXAMPLES = ("timer 90", "timer 2:30", "timer 45m", "timer 10pm", "timer until 22:00", "timer off")


class Timer:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.ends: float | None = None  # A wall-clock time, since that clock runs on while a laptop's lid is shut.

    def seconds_left(self) -> float | None:
        """The seconds are negative once time is up, and None if there is no timer."""
        return None if self.ends is None else self.ends - datetime.now().timestamp()

    def shown(self) -> str:
        if (left := self.seconds_left()) is None:
            return ""
        return f"{countdown(left)} left" if left > 0 else "time is up"

    def verb(self) -> Verb[State]:
        return command("timer", self._read, "count down on every screen", _EXAMPLES)

    def _read(self, words: Words, context: ParseContext[State]) -> Query:
        seconds, about = 0.0, "The timer is off."
        if not (words.take("off") or words.skip("stop")):
            typed = words.remaining()
            if words.done or not (asked := asked_for(typed, datetime.now())):
                raise words.expected("the seconds, a length such as `45m`, a time such as `10pm`, or `off`")
            words.at = len(words.items)
            seconds, about = asked if asked[0] else (seconds, about)
            if context.conversation and typed.isdigit() and 0 < seconds < _FEWEST_PLAIN_SECONDS:
                return Query(
                    partial(self._ask_the_unit, int(seconds), context.conversation), "asks: minutes or seconds?"
                )
        return Query(partial(self._start, seconds, about), about)

    def _ask_the_unit(self, number: int, conversation: Conversation) -> Document:
        other = Text(f"Otherwise the timer runs for {counted(number, 'second')}.", "faint")
        in_minutes = conversation.confirm(f"Did you mean {counted(number, 'minute')}?", other, default=True)
        seconds = number * 60 if in_minutes else number
        return self._start(seconds, _counts_down(seconds))

    def _start(self, seconds: float, about: str) -> Document:
        self.ends = datetime.now().timestamp() + seconds if seconds else None
        self._table.changed()
        return [Text(about)]


def countdown(seconds: float) -> str:
    """Writes a length of time as 2:30, or as 1:05:00 from an hour up."""
    minutes, seconds = divmod(ceil(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _counts_down(seconds: float) -> str:
    return f"Every screen counts down from {countdown(seconds)}."


def asked_for(typed: str, now: datetime) -> tuple[float, str] | None:
    """How many seconds the timer is to run, and that in words. None if it is no length and no time of day."""
    typed = " ".join(typed.lower().split()).removeprefix("for ").replace("noon", "12pm").replace("midnight", "12am")
    if (clock := re.fullmatch(_TIME_OF_DAY, typed)) and (clock["until"] or clock["half"] or clock["o_clock"]):
        end = _next_time_of_day(clock, now)
        seconds = end.timestamp() - now.timestamp()
        return seconds, f"Every screen counts down to {_on_the_clock(end)}, from {countdown(seconds)}."
    if not (length := re.fullmatch(_LENGTH, typed)):
        return None
    hours, minutes, seconds = (float(length[unit] or 0) for unit in ("hours", "minutes", "seconds"))
    if seconds > _HOUR:  # `2200` may well be a time of day.
        raise Refusal(f"In seconds, a timer runs for up to {_HOUR:,}.", instead="Try `timer 90m` or `timer 10pm`.")
    seconds += hours * _HOUR + minutes * 60
    if seconds > _MOST_HOURS * _HOUR:
        raise Refusal(f"A timer runs for up to {_MOST_HOURS} hours.")
    about = _counts_down(seconds)
    if re.fullmatch(r"([7-9]|1\d|2[0-3]):\d\d", typed):
        about += f" That is minutes and seconds: for the time of day, type `timer until {typed}`."
    return seconds, about


def _next_time_of_day(clock: re.Match[str], now: datetime) -> datetime:
    hour = int(clock["hour"])
    if hour > (12 if clock["half"] else 24):
        raise Refusal(f'"{clock[0]}" is no time of day.', instead="Try `timer 10pm` or `timer until 22:00`.")
    if clock["half"]:
        hours = [hour % 12 + (12 if clock["half"] == "p" else 0)]
    else:  # "Until 10" is whichever ten o'clock comes first.
        hours = [hour % 12, hour % 12 + 12] if 1 <= hour <= 12 else [hour % 24]
    days = (now, now + timedelta(days=1))
    times = [datetime.combine(day, time(hour, int(clock["minute"] or 0))) for day in days for hour in hours]
    ahead = [stamp for local in times for stamp in _timestamps(local) if stamp > now.timestamp()]
    end = datetime.fromtimestamp(min(ahead))
    if min(ahead) - now.timestamp() > _MOST_HOURS * _HOUR:
        raise Refusal(
            f"It is {_on_the_clock(now)}, so {_on_the_clock(end)} has passed, or is over {_MOST_HOURS} hours away."
        )
    return end


def _timestamps(local: datetime) -> list[float]:
    """When the clocks show that time: twice in the hour that autumn repeats, and an hour on if spring skips it."""
    first, second = local.timestamp(), local.replace(fold=1).timestamp()
    return [first, second] if first < second else [first]


def _on_the_clock(moment: datetime) -> str:
    return f"{moment.hour % 12 or 12}:{moment.minute:02} {'am' if moment.hour < 12 else 'pm'}"
