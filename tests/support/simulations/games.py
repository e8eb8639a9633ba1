"""A whole random game, with illegal lines, undos, repairs, reopenings and a file that others change."""

import os
import shutil
from collections import Counter
from contextlib import closing
from random import Random

from referee.audit.verify import verify
from referee.cli.common import GRAMMARS
from referee.core.entries import Redo, Repair, Undo
from referee.core.rules import Refusal
from referee.core.state import BANK
from referee.language.reading import read
from referee.papers import exports
from referee.record.file import GameFile
from referee.sitting.sitting import Sitting
from tests.support.bots import BOTS

LONGEST = 250  # A game that is still going then is ended with `finish`.


def figures(table):
    """All that is known of a game, by name, so that games with other entry numbers compare equal."""
    state = table.state
    books = {state.name(account): {a: n for a, n in held.items() if n} for account, held in state.books.items()}
    players = [(state.name(player), state.out.get(player), state.figures(player)) for player in state.names]
    return books, players, state.quotes(), state.period, table.game.waiting(state).headline


def replayed(lines, path):
    first, *rest = lines
    table = Sitting.create(first, path, GRAMMARS)
    for line in rest:
        table.enter(line)
    return table


def simulate(game, seed, path, each_entry=None):
    """Returns the open table, and a count of what happened."""
    rng, tally = Random(seed), Counter()
    bot = BOTS[game](rng)
    table = Sitting.create(bot.new(), path, GRAMMARS)
    meddler, copies = Random(f"files {seed}"), [path.read_bytes()]
    while not table.state.finished:
        if meddler.random() < 0.01:
            tally[_meddle(table, meddler, copies)] += 1
        before, need = table.history.now, table.game.waiting(table.state).need
        onward = bot.lead_on(table.state, need)
        if before.number > LONGEST and need in ("throw", "card") and game == "bulls-and-bears":
            onward = "finish"
        assert table.game.allows(table.state, read(onward, table.context()))  # Some legal entry leads on.
        line, luck = onward, rng.random() if before.number < 2 * LONGEST else 1
        if luck < 0.03:
            line = repair(bot, table)
        elif luck < 0.07:
            line = rng.choice(["undo", "undo", "redo", f"undo to {table.history.now.last_in_force.number - 3}"])
        elif luck < 0.08:
            table = _reopened(table)
            continue
        elif luck < (0.75 if need in ("selling", "buying", "trading") else 0.3):
            line = bot.whim(table.state)
        try:
            table.enter(line)
        except Refusal as refusal:
            assert line != onward and table.history.now is before and "would not balance" not in refusal.reason, line
            assert not refusal.rule or refusal.rule in table.game.rulebook(table.state), refusal.rule
            tally["refused"] += 1
            continue
        _check(table, before)
        tally[type(table.history.now.record.header.entry).__name__] += 1
        if each_entry:
            each_entry(table)
    table = _reopened(table)
    if table.path != path:  # The caller looks for the game where it began.
        table.close()
        table.path.replace(path)
        table = Sitting(path, GRAMMARS, playing=True)
    with closing(GameFile(path, GRAMMARS.game)) as file:
        verify(file, table.history.now.seal)
    return table, tally


def _meddle(table, rng, copies):
    """Does to the open file what people and sync tools do. Windows lets none of them remove an open file."""
    path = table.path
    mishap = rng.choice(["copied", "put back", "swapped", "deleted"] if os.name == "posix" else ["copied", "put back"])
    if mishap == "put back":
        path.write_bytes(rng.choice(copies))
    elif mishap == "deleted" or not path.exists():
        path.unlink(missing_ok=True)
    elif mishap == "copied":
        copies.append(path.read_bytes())
    else:
        shutil.copy(path, path.with_suffix(".sync")).replace(path)
    return mishap


def repair(bot, table):
    step = bot.rng.choice(table.history.now.head.path()[-bot.rng.choice([3, 10, 60]) :])
    kind = bot.rng.choice(["amend", "strike", "insert"])
    state = step.state if kind == "insert" else step.before
    need = table.game.waiting(state).need
    line = bot.rng.choice([bot.whim(state), bot.lead_on(state, need)])
    if kind == "strike":
        line = ""
    if kind == "amend" and line.startswith(("roll", "card")) and step.number % 2:
        return f"{kind} {step.number} {line} {'compensate' if table.game.repairs.compensation else 'trim'}"
    return f"{kind} {step.number} {line} {bot.rng.choice(['', 'trim', 'trim'])}"


def _check(table, before):
    now = table.history.now
    state, header = now.state, now.record.header
    totals = Counter()
    for account, holdings in state.books.items():
        totals.update(holdings)
        assert account == BANK or min(holdings.values()) >= 0
        assert account not in state.out or not any(holdings.values())
    assert not any(totals.values())
    if table.game.key == "bulls-and-bears":
        awaited = Counter(asset for bill in state.bills.values() for asset in bill.goods)
        for asset in (*state.stocks, "seat"):
            unit, made = (1, len(state.names) - 1) if asset == "seat" else (100, 900)
            assert sum(state.held(player, asset) for player in state.names) + awaited[asset] * unit <= made
        assert all(state.held(player, "seat") <= 1 for player in state.names)
    rules = table.game.rulebook(state)
    assert all(event.rule in rules for event in now.record.events)
    if not isinstance(header.entry, Repair | Undo | Redo):  # The full form reads back as the same entry.
        context = table.context()
        assert (
            read(header.canonical, type(context)(context.grammar, before.state, context.verbs, context.chance))
            == header.entry
        )


def _reopened(table):
    """Opening folds the entries in order, so this compares the state after every one of them."""
    table.make_sure_it_is_saved()
    table.close()
    again = Sitting(table.path, GRAMMARS, playing=True)
    assert [moment.state for moment in again.history.moments] == [moment.state for moment in table.history.moments]
    assert again.history.now.seal == table.history.now.seal
    return again


def transcript(table):
    return exports.transcript(table.game, table.history.now.head)
