"""The rules of Bulls and Bears in our own words, each with its source."""

from referee.core import limits
from referee.core.rules import BOOKS, THROWS, HouseRule, Rule

CITATIONS = (
    Rule(
        "deal",
        "printed",
        "Three to six play. Each starts with $7,500 and one 100-share certificate of each of the eight stocks.",
    ),
    Rule(
        "players",
        "ruling",
        "Names are in seating order, each on the left of the one before. A latecomer can join until the first "
        "move. A player who leaves gives everything to the Exchange, and cannot leave while a bill is open.",
    ),
    Rule("treasurer", "printed", "Everyone throws once. The highest becomes Treasurer and moves first."),
    Rule(
        "start",
        "ruling",
        "Those tied for the highest opening throw go again. With no Treasurer in play, the first name starts. "
        "Passing Start pays nothing, unless a salary is taught.",
    ),
    Rule(
        "money",
        "ruling",
        "Every amount is a multiple of $100, and stock goes by the certificate. A price is the total for a sale, "
        "paid at once.",
    ),
    Rule(
        "supply",
        "ruling",
        "The Exchange never runs out of money. It does run out of seats, and of each stock's nine certificates.",
    ),
    Rule(
        "move",
        "printed",
        "A piece moves the total of two dice and obeys the space it reaches. The dice then pass to the left.",
    ),
    Rule(
        "doubles",
        "printed",
        "A double earns another throw. A second also costs $500 to the Treasurer and draws a card. A third costs "
        "$1,000 to the Exchange and ends the turn with no move.",
    ),
    Rule(
        "throw-again",
        "departure",
        "A double earns its throw even when the Buy space it reached was sold out. The Treasurer pays nobody for a "
        "second double; if no Treasurer is in play, the $500 goes to the Exchange.",
    ),
    Rule(
        "buy",
        "printed",
        "A Buy space makes the player buy one certificate for $100 times the throw. If the Exchange has none, "
        "there is no purchase.",
    ),
    Rule(
        "sell",
        "printed",
        "A Sell space makes the player sell one certificate, to the Exchange for $100 times the throw or to a "
        "player for any price. A player with none pays the difference between that price and par, whichever is "
        "higher.",
    ),
    Rule(
        "sell-order",
        "ruling",
        "While a Sell order is open the bill waits, and that stock can leave the player only by `settle` or by a "
        "sale or swap with another player.",
    ),
    Rule("spaces", "printed", "Taxes, rent and other penalties go to the Exchange, and dividends come from it."),
    Rule("pool", "printed", "An X draws a Stock Pool card, which is obeyed and put under the pack."),
    Rule(
        "effects",
        "ruling",
        "A space or card is a list of effects, such as a purchase, a payment or a move. A space reached by an effect "
        "is obeyed at the last throw's price, on the same bill. A loop stops at its first repeated space, for a "
        "ruling by hand. Skips add up, and do not cancel a double's throw.",
    ),
    Rule(
        "everyone",
        "ruling",
        "An effect for every player is obeyed by the player on turn and then leftward, each by their own holdings. "
        "Each payer gets a bill, and the dice wait until all are paid.",
    ),
    Rule(
        "neighbours",
        "ruling",
        "The players on the left and right are the nearest still in the game. The Treasurer pays and is paid "
        "personally, and owes nothing to the Treasurer. With no Treasurer in play, the Exchange stands in.",
    ),
    Rule(
        "gifts",
        "ruling",
        "Free or surrendered shares and seats pass without payment, as far as the giver has them. A certificate "
        "under a Sell order stays, and nobody gets a second seat.",
    ),
    Rule("multiples", "ruling", "A sum times the throw uses the throw that led to the space or card."),
    Rule(
        "named-space",
        "ruling",
        "A piece sent to a space travels forward, and one sent back to it travels backward. It obeys that space.",
    ),
    Rule(
        "salary",
        "ruling",
        "If Start is taught a salary, the Exchange pays it whenever a piece reaches or passes Start going forward, "
        "before that move's bill.",
    ),
    Rule(
        "again", "ruling", "A space or card that says to throw again gives one more throw, or none beyond a double's."
    ),
    Rule(
        "corner",
        "printed",
        "Five certificates of a stock make a corner. Anyone else who lands on that stock's Buy or Sell space owes "
        "its holder the par of the whole holding, or twice that for eight or nine.",
    ),
    Rule(
        "claim",
        "printed",
        "A corner fee must be claimed before that piece next moves by the dice. The referee reminds nobody.",
    ),
    Rule(
        "fees",
        "ruling",
        "A fee is owed on top of the order, even when the stock is sold out, but not for a card's order. It "
        "outlives the corner, though not its holder. Open fees count as claimed when their debtor goes bankrupt.",
    ),
    Rule(
        "toll",
        "printed",
        "A piece that reaches or passes the last corner square owes every other corner holder the par of one "
        "certificate of that stock, or twice that for eight or nine.",
    ),
    Rule(
        "clock",
        "printed",
        "The 3 P.M. clock sends a piece three ahead to pay $1,000 for Statistical Service, and excuses its next toll.",
    ),
    Rule(
        "exemption",
        "ruling",
        "The clock is compulsory. Its exemption is spent at the last corner even if no toll was due, does not "
        "stack, and never covers a fee. Going back, a toll is due only for stopping on that corner.",
    ),
    Rule(
        "seat",
        "printed",
        "There is one seat fewer than players. The Seat space sells one for $500, the Exchange buys it back for "
        "$300, and nobody holds two.",
    ),
    Rule(
        "trading",
        "printed",
        "At any time, players trade with each other at any price, or sell stock to the Exchange at par. The "
        "Exchange sells stock only by order of a space.",
    ),
    Rule(
        "warrant",
        "ruling",
        "A Warrant is kept until its holder gives it up to buy one certificate from the Exchange, at par unless "
        "the card names a price.",
    ),
    Rule(
        "bills",
        "ruling",
        "All that a throw or card costs is one bill. The Exchange is paid first, then players leftward, each as "
        "soon as cash covers that whole debt. A purchase arrives when the Exchange is paid. Nobody throws "
        "meanwhile, and no entry may leave a debtor unable to pay.",
    ),
    Rule("in-kind", "printed", "A solvent debtor may pay a willing creditor in stock, at any value they agree."),
    Rule(
        "solvency",
        "departure",
        "When a bill opens, the debtor's worth must cover the Exchange, and the rest, with what is being bought, "
        "must cover the players. Worth is cash, stock at par and $300 for a seat; the sheet counts only cash and "
        "stock. A certificate under a Sell order counts at the throw's price.",
    ),
    Rule(
        "bankruptcy",
        "printed",
        "A player who cannot pay is out, and sells nothing to the others. The Exchange is paid first, then each "
        "creditor leftward.",
    ),
    Rule(
        "estate",
        "ruling",
        "A bankrupt's ordered sale and seat are cashed. Each creditor takes cash, then the highest certificates "
        "that fit the debt; when none fits, the lowest is cashed. Shortfalls are lost, and so are debts owed to "
        "the bankrupt. Warrants go to the first player left short.",
    ),
    Rule("winner", "printed", "The last player left in the game wins."),
    Rule(
        "finish", "ruling", "`finish` ends a game early, once no bill is open, and ranks by worth. Ties share a place."
    ),
    Rule(
        "edition",
        "ruling",
        "The sheet does not give the board, the cards or three of the stocks, so the referee learns them from your "
        "box. Teaching a space again changes later landings, and earlier ones only by a repair.",
    ),
)

HOUSE_RULES = (
    HouseRule(
        "fees",
        "claimed",
        ("claimed", "auto"),
        "Whether a corner fee must be claimed.",
        "Whoever holds five certificates of a stock earns a fee on its spaces. Who keeps track?",
        (
            ("auto", "the referee charges it (best for a first game)"),
            ("claimed", "as printed, the holder must notice and claim it"),
        ),
    ),
    HouseRule("seat", "compulsory", ("compulsory", "optional"), "Whether the Seat space can be declined."),
    HouseRule("cash", "7500", range(100, limits.AMOUNT + 1, 100), "What each player starts with."),
    BOOKS,
    THROWS,
)
