"""Seats and links, with undos, repairs, restarts and rematches mixed in at random."""

from contextlib import suppress
from random import Random

import pytest

from referee.cli.common import GRAMMARS
from referee.core.rules import Refusal
from referee.sitting.sitting import Sitting

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Fay"]


def person(name):
    """Someone who leaves and joins again has two seats, and the first is marked."""
    return name.split()[0]


@pytest.mark.parametrize("seed", range(4))
def test_a_link_only_ever_opens_its_own_persons_page_and_an_ended_one_opens_none(seed, play):
    rng, sitting = Random(seed), play("new stocks-and-bonds ann bob cy").table
    paths, owners, ended, phones, thrown = [sitting.path], {}, set(), [], set()
    for turn in range(200):
        name, player, seat_requests = rng.choice(NAMES), rng.choice(list(sitting.state.names)), sitting.seat_requests
        action = rng.choice(["line", "line", "line", "tap", "tap", "type", "accept", "renew", "rematch", "reopen"])
        with suppress(Refusal):
            if action == "line":
                line = rng.choice(["roll 7", "undo", "redo", f"join {name}", f"{name} leave", f"remove {name}"])
                sitting.enter(line)
                thrown |= {sitting.path} if line == "roll 7" else set()
            elif action in ("tap", "type"):
                seat_requests.open()
                phones.append(
                    seat_requests.ask_for_seat(player, str(turn))
                    if action == "tap"
                    else seat_requests.ask_to_join(name, str(turn))
                )
                assert phones[-1].is_waiting or sitting.path not in thrown
            elif action == "accept":
                sitting.enter("accept")
            elif action == "renew":
                ended.add(old := sitting.links.token(player))
                owners.setdefault(old, sitting.state.name(player))
                owners[sitting.links.token(player, renew=True)] = sitting.state.name(player)
            elif action == "rematch" and rng.random() < 0.5:
                sitting.enter("rematch")
                paths.append(sitting.path)
            elif action == "reopen":
                sitting.close()
                sitting = Sitting(rng.choice(paths), GRAMMARS, playing=True)
        owners |= {phone.token: phone.name for phone in phones if phone.token and phone.token not in owners}
        assert all(person(owners[phone.token]) == person(phone.name) for phone in phones if phone.token)
        for token, owner in owners.items():
            viewer = sitting.links.viewer(token)
            assert person(sitting.state.names.get(viewer, owner)) == person(owner)
            assert not (viewer and token in ended)
    sitting.close()
    assert ended and len(paths) > 1 and any(phone.token for phone in phones)
