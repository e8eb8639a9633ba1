"""Plays a game rightly, types it again with one slip in a trade, and scores the search for that slip.

The players keep to the right game, so a player's paper has the right game's cash. Only slips that the referee lets
through, and that show in that cash, are planted.
"""

import re
from contextlib import closing, suppress
from random import Random

from referee.cli.common import GRAMMARS
from referee.core.rules import Mismatch, Refusal
from referee.sitting.sitting import Request, Sitting
from tests.support.bots import BOTS

NAMES = ("Ann", "Bob", "Cy", "Dee")
STOCKS = ("growth", "metro", "pioneer", "shady", "stryker", "tri-city", "united", "uranium", "valley")
CERTIFICATES = ("steel", "motors", "kodak", "electric", "boston", "lantern", "prairie", "zenith")
OPENINGS = {
    "margin": "new stocks-and-bonds Ann Bob Cy Dee margin=on cash=10000 years=6",
    "bonds": "new stocks-and-bonds Ann Bob Cy Dee floor=open cash=10000 years=6",
    "bulls": "new bulls-and-bears Ann Bob Cy Dee edition=practice cash=15000",
}
KINDS = ("quantity", "stock", "player", "missed", "twice", "margin")


def _trade(variant, state, rng):
    """A line that may be illegal."""
    player, other = rng.sample(NAMES, 2)
    if variant == "bulls":
        sale = f"{player} sell {rng.choice([100, 100, 200])} {rng.choice(CERTIFICATES)}"
        return rng.choice([sale, f"{sale} to {other} for {rng.randint(3, 15)}00"])
    if variant == "bonds" and rng.random() < 0.5:
        return f"{player} {rng.choice(['buy', 'sell'])} {rng.randint(1, 3)}000 bonds"
    held = [stock for stock in STOCKS if state.held(f"1.{NAMES.index(player)}", stock.replace("-", ""))]
    if held and (state.floor == "selling" or (state.floor == "open" and rng.random() < 0.4)):
        return rng.choice([f"{player} sell {amount} {rng.choice(held)}" for amount in (10, 10, 20, "all")])
    on_margin = " margin" if variant == "margin" and rng.random() < 0.6 else ""
    return f"{player} buy {rng.randint(1, 3)}0 {rng.choice(STOCKS)}{on_margin}"


def _played_rightly(table, variant, rng):
    """Returns the lines, and the state at the end of each year or turn."""
    bot, lines, ends = BOTS[table.game.key](rng), [], {}
    for _ in range(rng.randint(60, 95)):
        state = table.state
        need = table.game.waiting(state).need
        is_a_trade = rng.random() < (0.3 if variant == "bulls" else 0.8) and state.period
        with suppress(Refusal):
            table.enter(line := _trade(variant, state, rng) if is_a_trade else bot.lead_on(state, need))
            lines.append(line)
            ends[state.period] = table.state
        if table.state.finished:
            break
    return lines, [state for period, state in ends.items() if period]


def _mistyped(line, kind, rng):
    player, verb, amount, stock, *rest = line.split()
    if kind == "quantity" and amount != "all":
        amount = f"{rng.randint(1, 4)}{amount[1:]}"
    elif kind == "stock" and stock != "bonds":
        stock = rng.choice(STOCKS if stock in STOCKS else CERTIFICATES)
    elif kind == "player":
        player = rng.choice(NAMES)
    elif kind == "margin" and rest == ["margin"]:
        rest = []
    return {"missed": [], "twice": [line, line]}.get(kind, [" ".join([player, verb, amount, stock, *rest])])


def books(state):
    return [{asset: amount for asset, amount in state.books[player].items() if amount} for player in state.names]


def _typed_with_a_slip(table, lines, kind, variant, rng):
    """Returns whose trade it was, or None if the referee refuses every such slip."""
    trades = [at for at, line in enumerate(lines) if re.match(r"\w+ (buy|sell) (\d|all)", line)]
    trades = [at for at in trades if variant != "bonds" or kind == "stock" or "bonds" in lines[at]]
    if kind == "missed" and variant == "bulls":  # A deal at an unknown price cannot be found from cash alone.
        trades = [at for at in trades if " to " not in lines[at]]
    table.enter("undo to 1")
    for at in rng.sample(trades, len(trades)):
        typed = [*lines[:at], *_mistyped(lines[at], kind, rng), *lines[at + 1 :]]
        with suppress(Refusal):
            if typed != lines and table.enter("; ".join(typed)):
                return lines[at].split()[0]
    return None


def place_of_the_true_repair(variant, seed, folder):
    """1 if the first `Try:` line gives the right game, 2 or 3 if a later one does, and otherwise None."""
    rng, kinds = Random(f"{variant} {seed}"), KINDS if variant == "margin" else KINDS[:-1]
    for attempt in range(200):
        path = folder / f"{variant}-{seed}-{attempt}.game"
        with closing(Sitting.create(OPENINGS[variant], path, GRAMMARS)) as table:
            lines, ends = _played_rightly(table, variant, rng)
            if not (name := _typed_with_a_slip(table, lines, kinds[seed % len(kinds)], variant, rng)):
                continue
            paper = " ".join(str(state.held(f"1.{NAMES.index(name)}", "cash")) for state in ends)
            try:
                table.enter(f"check {name} sheet {paper}")
            except Mismatch as mismatch:
                tries = re.findall(r"^Try: (.+)$", mismatch.told(), re.M)
                repaired = [books(table.plan(Request(line))[-1].state) for line in tries]
                return repaired.index(books(ends[-1])) + 1 if books(ends[-1]) in repaired else None
    raise AssertionError("No slip could be planted.")
