"""The rules of Bulls and Bears in our own words, each with its source."""

from referee.core import limits
from referee.core.rules import BOOKS, THROWS, HouseRule, Rule

CITATIONS = (
    Rule("deal", "printed", "Three to six play. Each starts with $7,500 and one 100-share certificate of each stock."),
    Rule(
        "players",
        "ruling",
        "Each name sits left of the one before. A latecomer sits last, on Start, with the usual deal, while the "
        "Exchange has every stock. A seat is added if needed to make one fewer than those playing. A leaver gives "
        "everything to the Exchange, once no bill is open.",
    ),
    Rule("treasurer", "printed", "Everyone throws once. The highest is Treasurer, and moves first."),
    Rule("start", "ruling", "Those tied for highest throw again. With no Treasurer in play, the first name starts."),
    Rule("money", "ruling", "Money goes in hundreds, and stock in certificates. A price is a total, paid at once."),
    Rule("supply", "ruling", "The Exchange can run out of seats and certificates (nine a stock), never money."),
    Rule("move", "printed", "A piece moves the total of two dice and obeys its space. The dice pass left."),
    Rule(
        "doubles",
        "printed",
        "A double throws again. A second also pays the Treasurer $500 and draws a card. A third pays the Exchange "
        "$1,000, with no move.",
    ),
    Rule(
        "throw-again",
        "departure",
        "A double throws again even from a sold-out Buy space. The Treasurer's own second double is free.",
    ),
    Rule("buy", "printed", "A Buy space orders one certificate, if any is left, for $100 times the throw."),
    Rule(
        "sell",
        "printed",
        "A Sell space sells one certificate, to the Exchange for $100 times the throw, or to a player. Anyone "
        "without one pays that price's difference from par.",
    ),
    Rule(
        "sell-order",
        "ruling",
        "The bill waits for a Sell order. That stock can leave only by `settle`, or a deal with a player.",
    ),
    Rule("spaces", "printed", "Penalties go to the Exchange, and dividends come from it."),
    Rule("pool", "printed", "An X draws a Stock Pool card, which is obeyed and returned."),
    Rule(
        "effects",
        "ruling",
        "A space reached by an effect is obeyed at the last throw's price, on the same bill. A loop is ruled by hand"
        " from its first repeated space. Skips add up, and do not cancel a double's throw.",
    ),
    Rule(
        "everyone",
        "ruling",
        "Everyone obeys leftward from the thrower, by their own holdings. The dice wait for every bill.",
    ),
    Rule(
        "neighbours",
        "ruling",
        "Left and right mean the nearest still playing. The Treasurer pays and is paid personally, and owes the "
        "Treasurer nothing. With none in play, the Exchange stands in.",
    ),
    Rule(
        "gifts",
        "ruling",
        "Gifts and surrenders go as far as the giver has them. A certificate under a Sell order stays, and nobody "
        "gets a second seat.",
    ),
    Rule("multiples", "ruling", "A sum times the throw uses the throw that led there."),
    Rule("named-space", "ruling", "A piece travels forward to a named space, unless sent back, and obeys it."),
    Rule(
        "salary",
        "ruling",
        "Start pays nothing unless a salary is taught. That is paid on reaching or passing it forward, before that "
        "move's bill.",
    ),
    Rule("again", "ruling", "An order to throw again gives one throw, or none beyond a double's."),
    Rule(
        "corner",
        "printed",
        "Five certificates make a corner. Others landing on that stock's Buy or Sell space owe the holding's par, "
        "doubled for eight or nine.",
    ),
    Rule(
        "claim",
        "printed",
        "A corner fee must be claimed before that piece next moves by the dice. The referee reminds nobody.",
    ),
    Rule(
        "fees",
        "ruling",
        "A fee is added to a space's order, even if sold out, but never a card's. It outlives the corner, not its "
        "holder. A bankrupt's open fees count as claimed.",
    ),
    Rule(
        "toll",
        "printed",
        "Reaching or passing the last corner square costs one certificate's par for each rival's corner, doubled for"
        " eight or nine.",
    ),
    Rule(
        "clock",
        "printed",
        "The 3 P.M. clock sends a piece three ahead to pay $1,000 for Statistical Service, and excuses its next toll.",
    ),
    Rule(
        "exemption",
        "ruling",
        "The clock is compulsory. Its exemption is spent even with no toll due, never stacks, and covers no fee. "
        "Going back, only stopping on the last corner is tolled.",
    ),
    Rule(
        "seat",
        "printed",
        "There is one seat fewer than players. The Seat space sells one for $500, and the Exchange pays $300. Nobody"
        " holds two.",
    ),
    Rule(
        "trading",
        "printed",
        "At any time, players trade at any price, or sell to the Exchange at par. The Exchange sells only by order "
        "of a space.",
    ),
    Rule(
        "warrant",
        "ruling",
        "A Warrant is given up to buy one certificate from the Exchange, at par unless it names a price.",
    ),
    Rule(
        "bills",
        "ruling",
        "A throw or card makes one bill. The Exchange is paid first, then players leftward, each once cash covers "
        "that whole debt. A purchase arrives when the Exchange is paid. Nobody throws meanwhile, and no entry may "
        "leave a debtor unable to pay.",
    ),
    Rule("in-kind", "printed", "A solvent debtor may pay a willing creditor in stock, at any agreed value."),
    Rule(
        "solvency",
        "departure",
        "When a bill opens, worth must cover the Exchange, and the rest, with the purchase, the players. Worth is "
        "cash, stock at par (or its Sell order's price) and, beyond the sheet, $300 for a seat.",
    ),
    Rule(
        "bankruptcy",
        "printed",
        "A player who cannot pay is out, and sells nothing to others. The Exchange is paid first, then creditors "
        "leftward.",
    ),
    Rule(
        "estate",
        "ruling",
        "A bankrupt's ordered sale and seat are cashed. Each creditor takes cash, then the highest certificates that"
        " fit; when none fits, the lowest is cashed. Shortfalls, and debts to the bankrupt, are lost. Warrants go to"
        " the first player left short.",
    ),
    Rule("winner", "printed", "The last player left wins."),
    Rule(
        "finish",
        "ruling",
        "`finish` ranks by worth, once no bill is open. Ties share a place. `finish after round` lets those still in"
        " finish a round, which begins at the starter's place. Open fees are then charged.",
    ),
    Rule(
        "edition", "ruling", "The referee learns your box. A corrected space changes earlier landings only by a repair."
    ),
)

HOUSE_RULES = (
    HouseRule(
        "fees",
        "claimed",
        ("claimed", "auto"),
        "Whether a corner fee must be claimed.",
        "Corner fees",
        (
            ("auto", "Charged by the referee (best for a first game)"),
            ("claimed", "Claimed by whoever holds five certificates, as printed"),
        ),
        is_common=True,
    ),
    HouseRule(
        "seat",
        "compulsory",
        ("compulsory", "optional"),
        "Whether the Seat space can be declined.",
        "Seat space",
        (("compulsory", "A seat must be bought"), ("optional", "A seat may be declined")),
    ),
    HouseRule(
        "cash",
        "7500",
        range(100, limits.AMOUNT + 1, 100),
        "What each player starts with.",
        "Cash",
        (("7500", "$7,500"),),
    ),
    BOOKS,
    THROWS,
)
