"""The everyday words that every table uses, by kind. Each game adds its own in its `Phrasebook`.

Phrases are parted by commas and written without apostrophes. Regular endings (-s, -ed, -ing) are added by `spotting`.
"""

FILLER = "filler"

WORDS = {
    FILLER: """a, an, the, of, is, are, am, be, been, being, was, were, it is, its, i, im, we, weve, me, us, my, our,
        you, s, ok, okay, so, now, just, please, pls, plz, well, um, uh, er, right, alright, yes, yeah, yep, also, too,
        more, another, extra, additional, some, this, that, thats, these, those, there, theres, here, heres, in, into,
        on, as, by, this year, this time, this round, this turn, for now, can you, could you, lets, let us, say, says,
        said, thanks, thank you, only, again, total, in total, inc, corp, corporation, company, co, ltd, fund,
        of america, currently, right now, at the moment, so far, go ahead, enter, record, hey, oh, over, first, them,
        him, goes, go, went, came, comes, do, still, already, decides to, decided to, is going to, gonna""",
    "and": "and, plus, then, and then, after that, as well as, along with, n",
    "to": "to",
    "from": "from, off",
    "for": "for, in exchange for, in return for, against",
    "with": "with, using, w",
    "at": "at",
    "each": "each, apiece, ea, a piece",
    "per share": "a share, per share, each share, per sh",
    "dollars": "dollar, buck, usd",
    "shares": "share, shs, sh, shr, stock, x",
    "bank": "bank, banker, broker, exchange, stock exchange, house",
    "he": "he, she, they, hes, shes, theyre",
    "own": "his, her, their",
    "it": "it",
    "all": "all, all of it, all of them, entire, whole, every, the rest, remaining",
    "everything": "everything",
    "both": "both",
    "half": "half",
    "up": "up, rise, rose, gain, climb, jump, soar, increase, advance, higher, rally, rallies",
    "down": "down, fall, fell, drop, lose, lost, minus, decline, decrease, lower, dip, sink, plunge, tumble, slip",
    "buy": "buy, bought, purchase",
    "sell": "sell, sold, sale",
    "roll": "roll, throw, threw, thrown, dice, die, toss",
    "double": "double, dbl, pair, twin",
    "snake eyes": "snake eyes, snakeeyes",
    "boxcars": "boxcars, box cars",
    "pay": "pay, paid",
    "give": "give, gave, given, hand, transfer, send, sent, gift, refund",
    "owe": "owe, debt",
    "everyone": "everyone, everybody, all players, we all, were all",
    "nobody": "nobody, no one, noone",
    "nothing": "nothing, none, nada, anything",
    "not": """not, no, nope, never, dont, doesnt, didnt, isnt, arent, wasnt, wont, cant, cannot, hasnt, havent,
        wouldnt, couldnt, shouldnt, aint, refuse, reject, neither, nor, without""",
    "instead of": "instead of, rather than",
    # A condition, a wish, or something that the rules have no entry for. Nothing is guessed from such a line.
    "doubt": """if, unless, or, maybe, perhaps, might, may, would, should, could, probably, possibly, either, whether,
        think, thought, consider, wonder, plan, hope, wish, almost, nearly, about, around, roughly, ask, offer, bid,
        later, tomorrow, until, till, after, before, once, provided, except, last year, last years, last turn,
        next turn, next time, was going to, tried, tries, try, lend, lent, loan, borrow, steal, stole, iou, promise,
        bet, option, pretend, suppose, depending, supposed""",
    "make that": "make that, make it",
    "that was": "that was",
    "entry": "entry, line",
    "question": """who, whos, whose, what, whats, how, hows, which, where, wheres, when, why, show, tell me, list,
        whom""",
    "does": "does, did, can",
    "has": "has, have, had, own, hold, held",
    "books": """cash, money, worth, net worth, balance, holding, holdings, portfolio, position, asset, funds, account,
        much, many, doing, sheet""",
    "ranks": """winning, winner, won, wins, lead, leader, ahead, standing, standings, score, scoreboard, rank,
        leaderboard, richest, poorest, losing, behind, status, summary, totals, place, results, overview, state""",
    "price": "price, cost, quote, value, par, trading at, going for, selling for, selling at",
    "progress": "turn, year, round, long, remain, whose go, is up, is next, whos up, whos next, waiting",
    "afford": "afford",
    "happened": "happened, last entry, last move, last trade, history, recap",
    "save": "save",
    "left": "left",
}

# These usually mean what their kind says, but a line that relies on one is only ever a guess.
LOOSE_WORDS = {
    "get": "get, got, gotten, take, took, want, wanna, receive, collect, would like, will, ill",
    "buy": """grab, pick up, acquire, snap up, snag, scoop up, invest, load up on, go for, goes for, went for, go with,
        goes with, went with, is in for, in for, goes in for, order, spend, spent, b""",
    "sell": """dump, unload, offload, liquidate, cash in, cash out, get rid of, got rid of, get out of, got out of,
        ditch, redeem, turn in, hand in, hand back, give back, gave back, return, sell off, sold off, let go of, flog,
        part with, bail on, shed, trade in, surrender""",
    "oops": """oops, whoops, woops, sorry, actually, wait, correction, meant, mean, should be, should have been,
        shouldve been, should say, it was, change, fix, correct, edit, amend, instead, my bad, my mistake, wrong,
        mistake, typo, rather, really, hang on, hold on, misheard, supposed to be""",
    "undo": """undo, scratch, take that back, take it back, take back, go back, back up, never mind, nevermind, nvm,
        cancel, delete, remove, erase, forget, revert, reverse, strike, ignore, disregard, scrap, roll back, rollback,
        void""",
    "last": "last, last one, that one, previous, latest",
    "redo": "redo, put it back, put that back",
    "join": "join, deal in, new player, add player, arrive, wants to play, wants in, is playing, sit down",
    "leave": """leave, quit, go home, goes home, went home, drop out, has to go, had to go, resign, retire,
        out of the game, is out""",
    "finish": """end game, end the game, game over, stop the game, finish the game, finish game, call it a night,
        call it a day, stop playing, wrap up, wrap it up""",
    "game": "game",
}

_TO_NINETEEN = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: number for number, word in enumerate(_TO_NINETEEN.split())}
NUMBERS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
MULTIPLES = {"hundred": 100, "thousand": 1000, "grand": 1000, "k": 1000}

MARKS = {
    **dict.fromkeys(",;&", "and"),
    "+": "up",
    "-": "down",
    "@": "at",
    "#": "entry",
    "?": "?",
    "%": "doubt",
    "->": "to",
    "→": "to",
}
