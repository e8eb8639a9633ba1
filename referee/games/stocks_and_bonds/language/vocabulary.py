"""The words of a table of Stocks & Bonds, beyond those that every table uses."""

from referee.language.speech.kinds import GameKind, Kind

MARGIN, IN_CASH, LOTS, REPAY, PASS = map(GameKind, ("margin", "in cash", "lots", "repay", "pass"))
POINTS, DIVIDEND, MARKET, BULL = map(GameKind, ("points", "dividend", "market", "bull"))
BEAR, GOOD, BAD, AFTER = map(GameKind, ("bear", "good", "bad", "after"))

WORDS: dict[Kind, str] = {
    "filler": "worth of, back, as he can, as she can, as they can, as possible",
    "max": """max, maximum, as much, as many, as much as he can, as much as she can, as many as he can,
        as many as she can, all he can, all she can, the most""",
    MARGIN: "margin, credit",
    IN_CASH: "in cash, for cash, with cash, paying cash, pays cash",
    LOTS: "lot, block, certificate, cert",
    REPAY: "repay, repaid, pay off, paid off, pay back, paid back, pay down, paid down",
    PASS: "pass, done, finished, stand pat, stood pat, skip",
    "trade": "trade, trading, moves",
    "next": "next",
    "card": "card, situation, draw, drew, drawn, pull, read, news",
    POINTS: "point, pts, pt",
    DIVIDEND: "dividend, div, divs, divvy, divi, yield, interest",
    MARKET: "market, calculator, calc",
    BULL: "bull, bullish, odd",
    BEAR: "bear, bearish, even",
}
LOOSE_WORDS: dict[Kind, str] = {
    PASS: """will wait, ll wait, is waiting, next player, next person, sit out, sat out, sit this one out, sit tight,
        sit, stay, stay put, stick, good, fine, all set, set, ready, through, check, is out, holds, is holding,
        hold off, no thanks, had enough, saves, saving, waits, happy, content, abstain""",
    "next": """that does it, move to, move on, go on, carry on, continue, proceed, end, close, open, start, begin, new,
        onto, on to, finish, is over, time, phase, floor, thats it, thats all, thats everyone, thats everybody, wrap up,
        done with""",
    "up": "boost, surge, spike, raise, lift, improve, rocket, leap, appreciate",
    "down": "knock, hit, crash, tank, slump, slide, slid, subtract, deduct, cut, shave, plummet, dive, sank, collapse",
    GOOD: "good news",
    BAD: "bad news",
    "nothing": "blank",
    "not": "declines, declined",
    "doubt": "split",
    AFTER: "after",
    "sell": "hand over",
    "trade": "swap, switch, convert, exchanges, exchanged",
    MARGIN: "half down, pay half, half now, with borrowed money, leveraged, on tick",
    IN_CASH: "no margin, without margin, not on margin, paid in full",
    "add": "add",
    "put": "put",
    "max": "all in, goes all in, go all in, max out",
    "short": "short",
}
NICKNAMES = (("vpl", "valley"), ("vp l", "valley"), ("tc", "tri"), ("muni", "bonds"), ("development", "shady"))
