"""Whole games played by tapping at random, with no browser. The host enters only what no phone may."""

import re
from collections import Counter
from itertools import count
from random import Random

import pytest

from referee.games.bulls_and_bears.rules.waiting import need
from referee.tickets import action_bar, tasks

NAMES = '"Mary Jo" "Team 2" "O\'Neil, Jr." Max'
_ids = (f"tap-{number}" for number in count())


def tap_at_random(table, player, rng, pad=""):
    """Opens a pad, taps some keys and sends. Returns the line and its receipt, or None if there was none to send."""
    forms, state = table.game.forms, table.state
    actions = [action for action in forms.actions(state, player) if action.enabled and pad in ("", action.pad)]
    if not actions:
        return None
    action = rng.choice(actions)
    if action.pad:
        drawn = forms.pads[action.pad](state, player, {}, "")
        layout = [[key.tap for key in row.keys] for row in drawn.rows]
        for _ in range(rng.randint(2, 7)):
            if keys := [key for row in drawn.rows for key in row.keys if key.enabled]:
                drawn = forms.pads[action.pad](state, player, drawn.choices, rng.choice(keys).tap)
            assert [[key.tap for key in row.keys] for row in drawn.rows] == layout
        if not (sends := [send for send in drawn.sends if send.enabled]):
            return None
        action = rng.choice(sends)
    return action.line, table.queue.send(player, next(_ids), action.line, table.history.now.seal)


@pytest.mark.parametrize("floor", ["open", "phased"])
def test_whatever_the_trading_pad_lets_a_player_send_is_entered(play, floor):
    rng, verbs = Random(1), Counter()
    rules = "floor=open" if floor == "open" else ""
    host = play(f"new stocks-and-bonds {NAMES} margin=on cash=50000 {rules}\ntickets auto")
    while host.table.state.period < 6:
        if host.table.state.floor == "closed":
            host.play(f"roll {rng.randint(2, 12)}\nroll {rng.randint(2, 12)}\ncard none")
        for _ in range(120):
            if sent := tap_at_random(host.table, rng.choice(host.table.state.playing), rng, "trade"):
                assert sent[1].status == "entered", sent
                verbs.update(sent[0].split())
        host.play("next")
    assert all(verbs[word] for word in ("buy", "sell", "margin", "repay", "pass"))


def test_with_a_known_board_the_treasurer_enters_only_the_cards(play):
    rng, verbs = Random(2), Counter()
    host = play(f"new bulls-and-bears {NAMES} edition=practice seat=optional fees=claimed\ntickets auto")
    table = host.table
    for _ in range(700):
        if table.state.finished:
            break
        if need(table.state) == "card":
            host.play(f'card "{rng.choice(sorted(table.state.cards))}"')
            continue
        on_turn = rng.random() < 0.6
        player = table.state.on_turn() if on_turn else rng.choice(table.state.playing)
        pad = "sell" if player in table.state.bills else "turn" if on_turn else ""
        if sent := tap_at_random(table, player, rng, pad):
            verbs[sent[0].split()[0], sent[1].status] += 1
            assert sent[1].status == "entered" or not sent[0].startswith(("roll", "settle")), sent
        for offer in [offer for one in table.state.playing for offer in table.queue.offers_to(one)]:
            table.queue.send(offer.terms.other, next(_ids), f"{rng.choice(['agree', 'decline'])} {offer.reference}")
    assert table.state.period > 50 and verbs["settle", "entered"] and verbs["trade", "waiting"]


def do_as_told(table, player, rng):
    """Taps what the banner names. Returns the banner, or None if it names no button."""
    task = tasks.task(table, table.queue, player)
    if not (told := task and re.search("Tap (.+)", task.words)):
        return None
    label, *labels = rng.choice(told[1].split(", or ")).split(", then ")
    (action,) = (
        one for one in action_bar.action_bar(table, table.queue, player).actions if one.label == label and one.enabled
    )
    choices = {}
    for _ in range(rng.randint(3, 12) if action.pad else 0):
        pad = action_bar.pad(table, table.queue, player, action.pad, choices, [])
        if keys := [
            key for row in pad.rows for key in row.keys if key.enabled and key.label in (labels or [key.label])
        ]:
            pad = action_bar.pad(table, table.queue, player, action.pad, choices, [rng.choice(keys).tap])
        choices = pad.choices
    if sends := [send for send in (pad.sends if action.pad else [action]) if send.enabled]:
        receipt = table.queue.send(player, next(_ids), rng.choice(sends).line, table.history.now.seal)
        assert receipt.status != "refused", (task, receipt)
    return task.words


# Each leads to its game's hardest task.
OPENINGS = {
    "Margin call": """stocks-and-bonds ann bob cy margin=on years=4\n7\n8\nnone\nann buy 10 metro\nnext\n7\n8\nnone
        next\nann buy 70 stryker margin\nnext\n7\n8\ncard stryker -65""",
    "Cover my bill": "bulls-and-bears ann bob cy edition=practice seat=optional cash=500",
}


@pytest.mark.parametrize("mode", ["ask", "auto"])
@pytest.mark.parametrize("hardest", OPENINGS)
@pytest.mark.parametrize("seed", range(2))
def test_the_banner_always_leads_to_a_button_that_works(play, monkeypatch, hardest, mode, seed):
    monkeypatch.setattr("referee.tickets.queue.MOST_A_MINUTE", 10_000)
    rng, banners = Random(seed), set()
    host = play(f"new {OPENINGS[hardest]}\ntickets {mode}")
    table = host.table
    for _ in range(1500):
        if table.state.finished:
            break
        told = {do_as_told(table, player, rng) for player in table.state.playing} - {None}
        banners |= told
        if table.queue.waiting():
            assert "goes back" not in host.play("accept")
        elif not told:
            asked = table.game.waiting(table.state).need
            card = f'card "{rng.choice(sorted(table.state.cards))}"' if table.state.on_turn() else "card stryker -60"
            host.play({"throw": f"roll {rng.randint(2, 12)}", "card": card}.get(asked, "next"))
    assert table.state.finished and any(hardest in banner for banner in banners)
