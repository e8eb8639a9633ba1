"""What the table answers: done, refused, or a question."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from referee.core.conversation import Cancelled, Question, Retyped, Unanswered
from referee.core.game import Game
from referee.core.rules import Mismatch, Refusal
from referee.core.state import State
from referee.core.views import Document
from referee.record.errors import FileTrouble
from referee.views.narration import explain


class Done(Struct, frozen=True):
    told: Document
    entered: int = 0  # The number of the line's last entry, if it made any.


class Refused(Struct, frozen=True):
    """Nothing was changed."""

    reason: str
    final: bool = False  # Editing the line would not help: the host cancelled it, or a `check` failed.
    brief: str = ""  # The reason without its rule, and without the advice on what to type.


class Asked(Struct, frozen=True):
    """Send the same line again, with the answer under the question's key."""

    question: Question


class Instead(Struct, frozen=True):
    """The answer was a whole new line. Send that, with no answers."""

    line: str
    then: Mapping[str, str] | None = None  # `Sitting.submit` deals with these, so no client meets one.


Reply = Done | Refused | Asked | Instead


def reply_of(work: Callable[[], Done], game: Game[State] | None = None) -> Reply:
    try:
        return work()
    except Unanswered as asking:
        return Refused(explain(asking.refusal, game)) if asking.refusal else Asked(asking.question)
    except Retyped as retyped:
        return Instead(retyped.line, retyped.then)
    except Cancelled:
        return Refused("Nothing was changed.", final=True)
    except Refusal as refusal:
        return Refused(explain(refusal, game), final=isinstance(refusal, Mismatch), brief=refusal.told_on_a_phone())
    except FileTrouble as trouble:
        return Refused(str(trouble))
