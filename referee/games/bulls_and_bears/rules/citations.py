"""The rules of Bulls and Bears in our own words, each with its source."""

from referee.core import limits
from referee.core.rules import BOOKS, THROWS, HouseRule, Rule

CITATIONS = (
    Rule("deal", "printed", "Three to six play. Each starts with $7,500 and one 100-share certificate of each stock."),
    Rule(
        "players",
        "ruling",
        "Each player sits to the left of the one named before. A latecomer sits last and begins on Start with the "
        "usual deal, provided that the Exchange still has every stock. A seat is added if that is needed to keep one "
        "fewer than there are players. A player who leaves gives everything to the Exchange, and cannot leave while a "
        "bill is open.",
    ),
    Rule("treasurer", "printed", "Everyone throws once. The highest is Treasurer, and moves first."),
    Rule(
        "start",
        "ruling",
        "Players who tie for the highest opening throw all throw again. If no player is Treasurer, the first one "
        "named moves first.",
    ),
    Rule(
        "money",
        "ruling",
        "Money changes hands in hundreds of dollars, and stock in whole certificates. An agreed price is for the "
        "whole sale, and is paid at once.",
    ),
    Rule(
        "supply",
        "ruling",
        "The Exchange can run out of seats, and of a stock's nine certificates. It never runs out of money.",
    ),
    Rule(
        "move",
        "printed",
        "A piece moves by the total of two dice, and its player obeys the space. The dice then pass to the left.",
    ),
    Rule(
        "doubles",
        "printed",
        "A player who throws a double throws again. For a second double, the player also pays the Treasurer $500 and "
        "draws a card. For a third, the player pays the Exchange $1,000 and does not move.",
    ),
    Rule(
        "throw-again",
        "departure",
        "A double earns another throw even if it lands on a Buy space that is sold out. The Treasurer does not pay "
        "the $500 for a second double.",
    ),
    Rule(
        "buy",
        "printed",
        "On a Buy space, the player must buy one certificate for $100 times the throw, if any is left.",
    ),
    Rule(
        "sell",
        "printed",
        "On a Sell space, the player must sell one certificate, either to the Exchange for $100 times the throw or to "
        "another player. A player who has none pays the difference between that price and par.",
    ),
    Rule(
        "sell-order",
        "ruling",
        "A Sell order must be filled before the throw's bill is paid. Meanwhile the player can part with that stock "
        "only by `settle`, or by a deal with another player.",
    ),
    Rule("spaces", "printed", "Penalties go to the Exchange, and dividends come from it."),
    Rule("pool", "printed", "A player who lands on an X draws a Stock Pool card, obeys it, and puts it back."),
    Rule(
        "effects",
        "ruling",
        "If a space or a card moves a piece, the player obeys the new space too, at the last throw's price and on the "
        "same bill. If that leads round in a loop, it is ruled by hand from the first space that repeats. Lost turns "
        "add up, but do not take away the extra throw for a double.",
    ),
    Rule(
        "everyone",
        "ruling",
        "When an effect is for everyone, the players obey it in turn, going left from the thrower, and each by their "
        "own holdings. Nobody throws until every bill is paid.",
    ),
    Rule(
        "neighbours",
        "ruling",
        "Left and right mean the nearest player on that side who is still in. What the Treasurer pays or is paid "
        "comes from or goes to that player's own money, so nothing changes hands if the Treasurer is on both sides. "
        "If no player is Treasurer, the Exchange takes that part.",
    ),
    Rule(
        "gifts",
        "ruling",
        "A player who must give something up gives only as much of it as they have. They keep a certificate that is "
        "under a Sell order, and nobody is given a second seat.",
    ),
    Rule(
        "multiples",
        "ruling",
        "If a sum is so many times the throw, that means the throw that led to the space or the card.",
    ),
    Rule(
        "named-space",
        "ruling",
        "A piece that is sent to a named space travels forward, unless it is told to go back. The player then obeys "
        "that space.",
    ),
    Rule(
        "salary",
        "ruling",
        "Start pays nothing, unless the referee is taught a salary. A player gets the salary on reaching or passing "
        "Start going forward, before paying that move's bill.",
    ),
    Rule(
        "again",
        "ruling",
        "An order to throw again gives one more throw. After a double it adds nothing, since the player throws again "
        "anyway.",
    ),
    Rule(
        "corner",
        "printed",
        "Five certificates of one stock make a corner. Anyone else who lands on that stock's Buy or Sell space owes "
        "its holder the par value of the whole holding. The fee is doubled for eight or nine certificates.",
    ),
    Rule(
        "claim",
        "printed",
        "A corner fee must be claimed before that piece next moves by the dice. The referee reminds nobody.",
    ),
    Rule(
        "fees",
        "ruling",
        "A corner fee is owed on top of the space's own order, even if the stock is sold out. A card's order to buy "
        "or sell carries no fee. A fee can still be claimed after the corner is lost, but not after its holder is "
        "out. When a debtor goes bankrupt, their open fees count as claimed.",
    ),
    Rule(
        "toll",
        "printed",
        "A player who reaches or passes the last corner square pays a toll for each rival's corner. It is the par "
        "value of one certificate, doubled if the corner has eight or nine.",
    ),
    Rule(
        "clock",
        "printed",
        "The 3 P.M. clock sends a piece three ahead to pay $1,000 for Statistical Service, and excuses its next toll.",
    ),
    Rule(
        "exemption",
        "ruling",
        "A player who lands on the clock must move on and pay. The exemption is used up at the next toll square, even "
        "if no toll is due there. A player cannot hold two, and it never covers a corner fee. A piece that moves "
        "backward pays the toll only if it stops on the last corner square.",
    ),
    Rule(
        "seat",
        "printed",
        "There is one seat fewer than there are players. The Seat space sells one for $500, and the Exchange buys it "
        "back for $300. Nobody may hold two.",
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
        "A player can give up a Warrant to buy one certificate from the Exchange. The price is par, unless the "
        "Warrant names another.",
    ),
    Rule(
        "bills",
        "ruling",
        "All that a throw or a card costs makes one bill. The Exchange is paid first, and then the players, going "
        "left. Each is paid as soon as the debtor's cash covers that whole debt. What was bought arrives when the "
        "Exchange is paid. Nobody throws meanwhile, and no entry may leave the debtor unable to pay.",
    ),
    Rule("in-kind", "printed", "A solvent debtor may pay a willing creditor in stock, at any agreed value."),
    Rule(
        "solvency",
        "departure",
        "When a bill opens, the debtor's worth must cover what the Exchange is owed. What is then left, with anything "
        "just bought, must cover what the players are owed. Worth is cash, plus stock at par, or at its price under a "
        "Sell order. We also count $300 for a seat, which the sheet does not.",
    ),
    Rule(
        "bankruptcy",
        "printed",
        "A player who cannot pay is out, and may sell nothing to other players. The Exchange is paid first, and then "
        "the other creditors, going left.",
    ),
    Rule(
        "estate",
        "ruling",
        "First a bankrupt's seat, and any stock under a Sell order, are sold to the Exchange. Each creditor in turn "
        "takes cash, and then the dearest certificates that fit what they are still owed. If none fits, the cheapest "
        "is sold for cash. Whatever cannot be paid is lost, and so is anything owed to the bankrupt. Warrants go to "
        "the first player who is not paid in full.",
    ),
    Rule("winner", "printed", "The last player left wins."),
    Rule(
        "finish",
        "ruling",
        "`finish` ranks the players by worth, but not while a bill is open. Ties share a place. `finish after round` "
        "first plays out the round, which begins at the place of whoever moved first. Any fees that are still open "
        "are then charged.",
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
