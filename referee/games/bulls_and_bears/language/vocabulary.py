"""The words of a table of Bulls and Bears, beyond those that every table uses."""

from referee.language.speech.kinds import GameKind, Kind

CERTS, CLAIM, CORNER, FEE, USE = map(GameKind, ("certificates", "claim", "corner", "fee", "use"))
SETTLE, ORDER, TREASURER, MOVE, SPACE = map(GameKind, ("settle", "order", "treasurer", "move", "space"))
START, AT_PAR, ACCEPT, OFFER = map(GameKind, ("start", "at par", "accept", "offer"))

WORDS: dict[Kind, str] = {
    "filler": "back, on the exchange, on the stock exchange, straight, even",
    CERTS: "certificate, cert, cer, block, lot",
    "trade": "trade, swap, switch, exchanges, exchanged",
    CLAIM: "claim",
    CORNER: "corner",
    FEE: "fee",
    USE: "use, exercise, play",
    SETTLE: "settle",
    ORDER: "sell order, order",
    TREASURER: "treasurer",
    MOVE: "move, piece, token, pawn",
    SPACE: "space, square",
    START: "start",
    AT_PAR: "at par, for par, at face value",
}
LOOSE_WORDS: dict[Kind, str] = {
    CLAIM: "demand, call, invoke, remember, notice, spot, catch, caught, pay up",
    ACCEPT: "accept, agree, says yes, said yes, says ok",
    OFFER: "offer, bid",
    "get": "ask for, owed",
    "buy": "wins the bidding, wins the bid, wins it, outbid",
    SETTLE: """fill, no takers, no buyers, no buyer, no offers, no bids, nobody wants it, no one wants it,
        nobody bids, done""",
    MOVE: "put, belongs, should be on, should be at",
    "short": "short, need, raise",
    "add": "add, throw in, threw in, toss in, kick in, chip in",
    "because": "to pay up",
}
ABBREVIATIONS = (("att", "telephone"), ("at t", "telephone"), ("tel", "telephone"), ("rca", "radio"), ("uss", "steel"))
NICKNAMES = (*ABBREVIATIONS, ("phone", "telephone"), ("railroad", "boston"), ("gen", "general"))
