"""Random players, who type lines as people do. Where they need sense, they borrow the referee's own seats'."""

from referee.core.state import BANK
from referee.games.bulls_and_bears import GAME as BULLS_AND_BEARS
from referee.games.bulls_and_bears.rules.bills import ordered
from referee.games.bulls_and_bears.rules.entries import UseWarrant
from referee.games.bulls_and_bears.seats import deals
from referee.games.bulls_and_bears.seats.strategy import raising_cash
from referee.games.stocks_and_bonds import GAME as STOCKS_AND_BONDS
from referee.games.stocks_and_bonds.rules import margin, trading
from referee.games.stocks_and_bonds.rules.state import LABELS, STOCKS
from referee.games.stocks_and_bonds.seats.strategy import forced_sales

NAMES = ("Ann", "Bob", "Cy", "Dee", "Zoë", "Max", "Bill", "O'Brien")


def name(state, account):
    return "bank" if account == BANK else f'"{state.names[account]}"'


def throw(rng):
    return f"roll {rng.randint(1, 6)} {rng.randint(1, 6)}"


class Investor:
    """Plays Stocks & Bonds."""

    def __init__(self, rng):
        self.rng = rng

    def new(self):
        choice = self.rng.choice
        return (
            f"new stocks-and-bonds {' '.join(NAMES[: self.rng.randint(2, 8)])} margin={choice(['off', 'on', 'on'])} "
            f"dice={choice(['once', 'once', 'first-year', 'every-year'])} market={choice(['dice', 'card'])} "
            f"dividends={choice(['after', 'before'])} floor={choice(['ordered', 'open'])} "
            f"years={choice([1, 3, 5, 10])} cash={choice([1500, 5000, 20000])} books={choice(['private', 'open'])}"
        )

    def lead_on(self, state, need):
        """A line that must be legal, and that brings the end nearer."""
        if need == "throw":
            return throw(self.rng)
        if need == "card":
            card = self.rng.choice(list(state.deck.values()))
            crash = f"{self.rng.choice(STOCKS).id} -{self.rng.randint(40, 130)}"
            return f"card {card.banner} {crash if self.rng.random() < 0.15 else card.effects}"
        short = [player for player in state.playing if state.floor != "selling" and margin.shortfall(state, player)]
        for player in margin.debtors(state) or short:
            for sale in forced_sales(state, player):
                if STOCKS_AND_BONDS.allows(state, sale):
                    return sale.spell(state)
        return "next"

    def trade(self, state):
        """A legal trade, if the player chosen has one."""
        player, security = self.rng.choice(state.playing), self.rng.choice(list(LABELS))
        if state.floor == "selling" and state.held(player, security):
            return f"{name(state, player)} sell {trading.round_lot(security)} {security}"
        if state.floor == "buying" and trading.affordable(state, player, security):
            return f"{name(state, player)} buy {trading.round_lot(security)} {security}"
        return None

    def whim(self, state):
        """A line that may well be illegal."""
        choice = self.rng.choice
        player = choice(list(state.names))
        held = [security for security in LABELS if state.held(player, security)] or ["growth"]
        who, security, some = name(state, player), choice(list(LABELS)), choice([10, 10, 20, 50, 1000, 15])
        common = [
            f"{who} buy {some} {security}",
            f"{who} buy {choice([some, 'max'])} {security} margin",
            f"{who} buy 10 {security}, max {choice(list(LABELS))} {choice(['', 'margin'])}",
            f"{who} sell {choice([some, 'all'])} {choice(held)}",
            f"{who} repay {choice(held)} {choice(['', 100])}",
        ]
        rare = [
            f"transfer {choice([100, 2000])} from {who} to bank slip",
            f"transfer 10 {choice(held)} from {who} to {name(state, choice(list(state.names)))} gift",
            f"teach dividend {choice(STOCKS).id} {self.rng.randint(0, 9)}",
            f"teach calculator bear {self.rng.randint(2, 12)} {choice(STOCKS).id} -60",
            f"join {choice(NAMES)}",
            f"rename {who} {choice(NAMES)}",
            f"{who} leave",
            "note pizza",
            throw(self.rng),
        ]
        return choice(common if self.rng.random() < 0.9 else rare)


class Speculator:
    """Plays Bulls and Bears, and trades toward corners."""

    STOCKS = ("Acme Copper 300", "Delta Rail 600", "Harbor Oil 400")

    def __init__(self, rng):
        self.rng = rng

    def new(self):
        choice = self.rng.choice
        return (
            f"new bulls-and-bears {' '.join(NAMES[: self.rng.randint(3, 6)])} fees={choice(['claimed', 'auto'])} "
            f"seat={choice(['compulsory', 'optional'])} cash={choice([100, 500, 2000, 7500])} "
            f"books={choice(['private', 'open'])} {choice(['', 'edition=practice'])}"
        )

    def lead_on(self, state, need):
        """A line that must be legal, and that brings the end nearer."""
        if need == "stock":
            taught = [stock.name for stock in state.stocks.values()]
            return "teach stock " + next(stock for stock in self.STOCKS if stock[:-4] not in taught)
        if need == "board":
            return f"teach board {state.size or 24} toll {self.rng.randrange(1, state.size or 24)}"
        if need == "space":
            return f"teach space {state.pause.space if state.pause else state.walk}: {self._face(state)}"
        if need == "card":
            if state.invented:
                return f'card "{self.rng.choice([face.label for face in state.cards.values() if face.label])}"'
            return f"card {self._face(state)}"
        if need == "bill":
            return raising_cash(state, next(iter(state.bills))).spell(state)
        return throw(self.rng) if need in ("throw", "opening") else "settle"

    def trade(self, state):
        """A legal line that a seat of the referee's would choose: a claim, a Warrant, or a bid toward a corner."""
        if state.pause or state.bills or not state.under_way:
            return None
        if state.fees:
            return f"{name(state, state.fees[0].holder)} claim"
        buyer = self.rng.choice(state.playing)
        wishes = [UseWarrant(buyer, stock) for stock in deals.wanted(state, buyer)]
        for stock in deals.wanted(state, buyer):
            sellers = [player for player in state.leftward(buyer) if state.certificates(player, stock) <= 2]
            bids = (deals.bid(state, buyer, seller, stock) for seller in sellers if stock not in ordered(state, seller))
            wishes += [bid for bid in bids if deals.accepts(state, buyer, "fair", bid)]
        return next((wish.spell(state) for wish in wishes if BULLS_AND_BEARS.allows(state, wish)), None)

    def whim(self, state):
        """A line that may well be illegal."""
        choice = self.rng.choice
        who, other = (name(state, choice([*state.names, *state.bills, *state.bills])) for _ in range(2))
        asset, another = (f'"{choice(state.assets()).name}"' for _ in range(2))
        price = choice([100, 300, 900, 2500, 150])
        common = [
            f"{who} sell {asset}",
            f"{who} sell {asset} to {other} for {price}",
            f"{who} trade {asset} to {other} for {another} and {price}",
            f"{who} pay {other} with {asset} for {price}",
            f"{who} claim",
            f"{who} warrant {asset}",
            f"{who} buy seat",
            f"transfer {choice([1, 3])} {asset} from bank to {who} corner",
            *filter(None, [self.trade(state)] * 6),
        ]
        rare = [
            f"transfer {price} from {who} to {other} slip",
            f"bill {who} {price} to {choice([other, 'bank'])} card",
            f"move {who} {self.rng.randrange(30)}",
            f"teach space {self.rng.randrange(24)}: {self._face(state)}",
            f"treasurer {choice([who, 'none'])}",
            f"rename {who} {choice(NAMES)}",
            f"join {choice(NAMES)}",
            f"{who} leave",
            "settle",
            throw(self.rng),
        ]
        return choice(common if self.rng.random() < 0.85 else rare)

    def _face(self, state):
        choice = self.rng.choice
        stock = f'"{choice(list(state.stocks.values())).name}"'
        effects = [
            *[f"buy {stock}", f"sell {stock}", f"pay {choice([500, 1000, 3000])}"] * 4,
            *("nothing", "draw", "seat", "clock", "warrant", "skip", 'manual "ask the host"', "collect 300"),
            *("pay 2 per share", f"collect 100 per certificate of {stock}", "pay 300 to each", "collect 400 from each"),
            *(f"forward {self.rng.randint(1, 5)}", f"back {self.rng.randint(1, 5)}", f"go {self.rng.randrange(20)}"),
            "if seat collect 200 else pay 900",
            *("everyone pay 900", "everyone else pay 300 to left", f"everyone collect 1 per share of {stock}"),
            *(
                "pay 300 to treasurer",
                "collect 500 from right",
                "pay 100 times the throw",
                "again",
                "everyone else skip",
            ),
            *(f"take 200 {stock}", f"surrender 100 {stock}", f"everyone surrender 100 {stock} to left"),
            *("take seat", "surrender seat", f"if holding {stock} pay 400", f"back to {self.rng.randrange(20)}"),
        ]
        return ", ".join(self.rng.sample(effects, choice([1, 1, 1, 2, 3])))


BOTS = {"stocks-and-bonds": Investor, "bulls-and-bears": Speculator}
