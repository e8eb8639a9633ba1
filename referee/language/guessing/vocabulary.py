"""The everyday words that every table uses, by kind. Each game adds its own in its `Phrasebook`.

Phrases are parted by commas and written without apostrophes. Regular endings (-s, -ed, -ing) are added by `lexicon`.
"""

from typing import Final

from referee.language.guessing.kinds import Kind

FILLER: Final = "filler"
WITHOUT_ENDINGS = (FILLER, "and", "for", "own", "he", "all", "because", "same", "lets", "was sold")

WORDS: dict[Kind, str] = {
    FILLER: """a, an, the, of, is, are, am, be, been, being, was, were, it is, its, i, im, we, weve, my, our, you, s,
        ok, okay, so, now, just, please, pls, plz, well, um, uh, er, right, alright, yes, yeah, yep, also, too, more,
        another, extra, additional, this, that, thats, these, those, there, theres, here, heres, in, into, on, as, by,
        this year, this time, this round, this turn, for now, can you, could you, say, says, said, thanks, thank you,
        only, again, inc, corp, corporation, company, co, ltd, fund, of america, currently, right now, at the moment,
        so far, go ahead, enter, record, hey, oh, first, as well, goes, go, went, came, comes, do, decides to,
        decided to, is going to, gonna, today, guys, folks, current""",
    "and": "and, plus, then, and then, after that, as well as, along with, n",
    "lets": "lets, let us, let",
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
    "everything": "everything, it all, the lot, the whole lot, the works",
    "all but": "all but, all except, everything but, everything except, all apart from, everything apart from",
    "both": "both",
    "half": "half",
    "up": "up, rise, rose, gain, climb, jump, soar, increase, advance, higher, rally, rallies",
    "down": "down, fall, fell, drop, lose, lost, minus, decline, decrease, lower, dip, sink, plunge, tumble, slip",
    "same": "same, the same, ditto, likewise, so does, so did, same thing, copies, follow suit",
    "buy": "buy, bought, purchase, has bought, have bought, will buy, ll buy",
    "sell": "sell, sold, sale, has sold, have sold, will sell, ll sell",
    "roll": "roll, has rolled, has thrown, throw, threw, thrown, dice, die, toss",
    "double": "double, dbl, pair, twin",
    "snake eyes": "snake eyes, snakeeyes",
    "boxcars": "boxcars, box cars",
    "pay": "pay, paid",
    "give": "give, gave, given, hand, transfer, send, sent, gift, refund",
    "owe": "owe, debt",
    "everyone": "everyone, everybody, all players, we all, were all",
    "nobody": "nobody, no one, no ones, noone",
    "nothing": "nothing, none, nada, anything",
    "not": """not, no, nope, never, dont, doesnt, didnt, isnt, arent, wasnt, wont, cant, cannot, hasnt, havent, wouldnt,
        couldnt, shouldnt, aint, neither, nor, without, no longer, not yet""",
    "keep": "keep, kept, hang on to, hang onto, hold on to, hold onto, retain",
    "because": """because, cause, cuz, since, so that, so he can, so she can, so they can, to cover, to raise, to help,
        to make up, to afford, to pay for, in order to, to get cash, to get money""",
    "instead of": "instead of, rather than",
    # A condition, a wish, or something that the rules have no entry for. Nothing is guessed from such a line.
    "doubt": """if, unless, or, maybe, perhaps, might, may, would, should, could, probably, possibly, either, whether,
        think, thought, consider, wonder, plan, hope, wish, almost, nearly, about, around, roughly, ask, offer, bid,
        later, tomorrow, until, till, after, before, once, provided, except, last year, last years, last turn,
        next turn, next time, was going to, tried, tries, try, lend, lent, loan, borrow, steal, stole, iou, promise,
        bet, option, pretend, suppose, depending, supposed, as soon as, in case, as long as, kidding, joke, joking,
        percent, per cent, twice, between, more than, less than, at least, at most, over par, under par, above, below,
        under, used to, last time, yesterday""",
    "make that": "make that, make it",
    "that was": "that was",
    "entry": "entry, line",
    "question": "who, whos, whose, what, whats, how, hows, which, where, wheres, when, why, show, tell me, list, whom",
    "does": "does, did, can",
    "has": "has, have, had, own, hold, held",
    "books": """cash, money, worth, net worth, balance, holding, holdings, portfolio, position, asset, funds, account,
        much, many, doing, sheet""",
    "ranks": """winning, winner, won, wins, lead, leader, ahead, standing, standings, score, scoreboard, rank,
        leaderboard, richest, poorest, losing, behind, status, summary, totals, place, results, overview, state""",
    "price": "price, cost, quote, cheapest, dearest, value, par, trading at, selling for, selling at",
    "progress": "turn, year, round, long, remain, whose go, is up, is next, whos up, whos next, waiting",
    "afford": "afford",
    "happened": "happened, last entry, last move, last trade, history, recap",
    "save": "save",
    "left": "left",
}

# These usually mean what their kind says, but a line that relies on one is only ever a guess.
LOOSE_WORDS: dict[Kind, str] = {
    FILLER: """can we, shall we, this one, the one, me, us, him, them, total, in total, over, still, already, finally,
        quickly, lol, haha, hmm, like, looks like, apparently, how about, what about""",
    "and": "but",
    "not": """refuse, reject, turn down, waive, forgive, forgave, forgot, forgo, forego, fail, miss, regret, avoid,
        deny, denies, denied, hate, too late""",
    "was sold": "was sold, is sold, were sold, got sold, gets sold, been sold",
    "get": """get, got, gotten, take, took, want, wanna, receive, collect, would like, will, ill, ll, will have,
        ll have, would love, can i get, can i have, give me, having, id like, hed like, shed like""",
    "spend": "spend, spent, invest, blow, blew, plow, pour",
    "buy": """grab, pick up, pick it up, acquire, snap up, snap it up, snag, scoop up, load up on, go for, goes for,
        went for, go with, goes with, went with, is in for, in for, goes in for, order, going for, bet on, ask for,
        will try, top up, stock up on, go long, goes long, b""",
    "sell": """dump, unload, offload, liquidate, cash in, cash out, get rid of, got rid of, get out of, got out of,
        ditch, redeem, turn in, hand in, hand back, give back, gave back, return, sell off, sold off, let go of, flog,
        part with, bail on, shed, trade in, surrender, cashes, cashed, cashing, rid of, out of, bail out of, give up,
        gave up, take profit, take profits, trim, exit, sell out, sold out, close out""",
    "oops": """oops, whoops, woops, sorry, actually, wait, correction, meant, mean, should be, should have been,
        shouldve been, should say, it was, change, fix, correct, edit, amend, instead, my bad, my mistake, wrong,
        mistake, typo, rather, really, hang on, hold on, misheard, supposed to be, he said, she said, they said,
        mistyped, mixed up, switch that, swap that""",
    "undo": """undo, scratch, take that back, take it back, take back, go back, back up, never mind, nevermind, nvm,
        cancel, delete, remove, erase, forget, revert, reverse, strike, ignore, disregard, scrap, roll back, rollback,
        void, change his mind, change her mind, change their mind, change my mind, back out, withdraw, unwind,
        get rid of that, second thoughts, didnt happen, never happened""",
    "some": "some, most, part, few, several, a bit, a little, a lot, a bunch, third, quarter",
    "after all": "after all, anymore, any more",
    "charge": "charge, dock, fined, fines",
    "last": "last, last one, that one, previous, latest",
    "redo": "redo, put it back, put that back",
    "join": "join, deal in, new player, add player, arrive, wants to play, wants in, is playing, sit down, latecomer",
    "leave": """leave, quit, go home, goes home, went home, drop out, has to go, had to go, resign, retire,
        out of the game, is out""",
    "finish": """end game, end the game, game over, stop the game, finish the game, finish game, call it a night,
        call it a day, stop playing, wrap it up""",
    "game": "game",
    "random": "random, randomly, for us, for me",
}

_TO_NINETEEN = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: number for number, word in enumerate(_TO_NINETEEN.split())}
NUMBER_WORDS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
NUMBERS = NUMBER_WORDS | {"ace": 1, "deuce": 2, "couple": 2, "dozen": 12}
MULTIPLES = {"hundred": 100, "thousand": 1000, "grand": 1000, "k": 1000}

MARKS: dict[str, Kind] = {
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
