"""The host's verbs, as the console has them: it shows the phones' codes one at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from referee.core.state import State
from referee.hosting.verbs import RESERVED, hosts_verbs
from referee.language.grammar import Verb

if TYPE_CHECKING:
    from referee.console.phones import Phones
    from referee.sitting.sitting import Sitting

__all__ = ["RESERVED", "console_verbs"]


def console_verbs(sitting: Sitting, phones: Phones) -> tuple[Verb[State], ...]:
    return hosts_verbs(sitting, phones.mirror, phones.codes)
