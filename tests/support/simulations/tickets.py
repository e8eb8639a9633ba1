"""A game played by tickets over HTTP, among them some that are late, repeated, forbidden or cut off by a kill."""

import json
import re
from collections import Counter
from contextlib import closing, suppress
from http.client import HTTPException
from random import Random
from threading import Timer
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from referee.cli.common import GRAMMARS
from referee.sitting.sitting import Sitting
from tests.support.bots import Speculator
from tests.support.served import Served

NAMES = ("ann", "bob", "cy")
FORBIDDEN = ("next", "undo", "bob buy 10 metro", "transfer 900 from bank to ann gift", "show bob", "roll random")


def post(link, **fields):
    request = Request(f"{link}/tickets", urlencode(fields).encode(), {"Accept": "application/json"})
    with build_opener(ProxyHandler({})).open(request, timeout=20) as response:
        return json.load(response)


def trade_by_tickets(seed, path, years=3):
    """Stocks & Bonds. Returns a count of what happened."""
    rng, tally, served = Random(seed), Counter(), Served(path)
    served.play(f"new stocks-and-bonds {' '.join(NAMES)} floor=open cash=100000 years={years}")
    served.play(f"tickets {rng.choice(['ask', 'auto'])}")
    sent, old_seals = {}, []
    for year in range(1, years + 1):
        served.play(f"roll {rng.randint(2, 12)}\nroll {rng.randint(2, 12)}\ncard none")
        links = {name: served.link(name) for name in NAMES}
        seal = re.search(r"seal (\S+)", served.play("show"))[1]
        for number in range(20):
            name, kind = rng.choice(NAMES), rng.choice(["plain", "plain", "late", "repeated", "forbidden"])
            fields = {"id": f"{year}-{number}", "line": f"buy 10 {rng.choice(['metro', 'valley'])}", "seal": seal}
            if kind == "repeated" and sent:
                name, _, fields = rng.choice(list(sent.values()))
            elif kind == "late" and old_seals:
                assert post(links[name], **fields | {"seal": rng.choice(old_seals)})["status"] == "refused"
                tally[kind] += 1
                continue
            elif kind == "forbidden":
                assert post(links[name], **fields | {"line": rng.choice(FORBIDDEN)})["status"] == "refused"
                tally[kind] += 1
                continue
            sent.setdefault(fields["id"], (name, year, fields))
            tally[kind] += 1
            if number == 10 or rng.random() < 0.03:
                _kill_while_sending(served, links[name], fields, rng.random() * 0.006)
                links = {name: served.link(name) for name in NAMES}
                tally["killed"] += 1
            post(links[name], **fields)
        served.play("accept\nnext" if rng.random() < 0.7 else "next")
        old_seals.append(seal)
    receipts = {ticket_id: post(links[name], **fields) for ticket_id, (name, _, fields) in sent.items()}
    served.stop()
    with closing(Sitting(path, GRAMMARS)) as table:
        from_phones = [moment for moment in table.history.moments if moment.record.header.ticket]
    entered = {ticket_id: receipt["entry"] for ticket_id, receipt in receipts.items() if receipt["status"] == "entered"}
    assert sorted(entered.items()) == sorted((m.record.header.ticket.id, m.number) for m in from_phones)
    assert all(moment.state.period == sent[moment.record.header.ticket.id][1] for moment in from_phones)
    assert "waiting" not in {receipt["status"] for receipt in receipts.values()}
    return tally + Counter(entered=len(entered))


def throw_by_tickets(seed, path, throws=40):
    """Bulls and Bears, beside a twin in which the host types the same throws. Returns a count of what happened."""
    rng, tally, served = Random(seed), Counter(), Served(path)
    bot, sent = Speculator(rng), []
    opening = f"new bulls-and-bears {' '.join(NAMES)} edition=practice"
    served.play(f"{opening}\ntickets {rng.choice(['ask', 'auto'])}")
    with closing(Sitting.create(opening, path.with_suffix(".twin"), GRAMMARS)) as twin:
        while len(sent) < throws and not twin.state.finished:
            need = twin.game.waiting(twin.state).need
            line = bot.lead_on(twin.state, need)
            if need in ("opening", "throw"):
                name = twin.state.name(twin.state.on_turn()).lower()
                fields = {"id": str(len(sent)), "line": line, "seal": re.search(r"seal (\S+)", served.play("show"))[1]}
                tally[_send_a_stray(served, rng, name, fields, sent)] += 1
                if len(sent) == 10 or rng.random() < 0.03:
                    _kill_while_sending(served, served.link(name), fields, rng.random() * 0.006)
                    tally["killed"] += 1
                assert post(served.link(name), **fields)["status"] != "refused"
                served.play("accept")
                sent.append((name, fields))
            else:
                served.play(line)
            twin.enter(line)
    served.stop()
    with closing(Sitting(path, GRAMMARS)) as table:
        sources = [moment.record.header.ticket for moment in table.history.moments if moment.record.header.ticket]
        assert [source.id for source in sources] == [fields["id"] for _, fields in sent]
        assert table.state == twin.state
    return tally + Counter(entered=len(sent))


def _send_a_stray(served, rng, on_turn, fields, sent):
    """Sends a ticket that must not become this throw, and says which kind it was."""
    kind = rng.choice(["late", "repeated", "forbidden"]) if sent else "forbidden"
    if kind == "repeated":
        name, earlier = rng.choice(sent)
        assert post(served.link(name), **earlier)["status"] == "entered"
        return kind
    if kind == "late":
        name, stray = on_turn, fields | {"seal": rng.choice(sent)[1]["seal"]}
    elif rng.random() < 0.5:
        name, stray = rng.choice([other for other in NAMES if other != on_turn]), fields
    else:
        name, stray = on_turn, fields | {"line": rng.choice(FORBIDDEN)}
    assert post(served.link(name), **stray | {"id": f"stray-{fields['id']}"})["status"] == "refused"
    return kind


def _kill_while_sending(served, link, fields, delay):
    killer = Timer(delay, served.kill)
    killer.start()
    with suppress(OSError, HTTPException, ValueError):
        post(link, **fields)
    killer.join()
    served.start()


TICKET_GAMES = {"stocks-and-bonds": trade_by_tickets, "bulls-and-bears": throw_by_tickets}
