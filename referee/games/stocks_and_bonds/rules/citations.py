"""The rules of Stocks & Bonds in our own words, each with its source."""

from msgspec.structs import replace

from referee.core import limits
from referee.core.rules import BOOKS, COPIED, THROWS, HouseRule, Rule

CITATIONS = (
    Rule("deal", "printed", "Each player starts with $5,000, and every stock starts at $100."),
    Rule(
        "players",
        "ruling",
        "The sheet seats 2 to 8, and the referee up to 40. A latecomer gets the starting cash. A player who leaves "
        "gives everything back and is not ranked. Play goes on with one player and ends with none.",
    ),
    Rule(
        "year",
        "printed",
        "A year is a market throw, a Calculator throw and a card. Then prices are posted, income is paid, and the "
        "floor opens. Ten years are followed by the Closing prices.",
    ),
    Rule("market", "printed", "An odd throw of two dice makes a bull market, and an even one a bear market."),
    Rule(
        "calculator",
        "printed",
        "A second throw picks the points that each stock gains or loses, on that market's scale of the Calculator.",
    ),
    Rule("cards", "printed", "One Situation Card a year moves one or more stocks further, whatever its banner."),
    Rule("posting", "printed", "The new price is the old one plus the Calculator's points and the card's."),
    Rule(
        "split",
        "printed",
        "A stock that reaches $150 splits two for one: its price is halved and every holding doubles.",
    ),
    Rule(
        "rounding",
        "ruling",
        "The Calculator's points and the card's are added together first, and the new price is then tested once for a "
        "split or a bankruptcy. Half of an odd price rounds up. Splits happen in Year 1 and at Closing too.",
    ),
    Rule(
        "bankrupt-stock",
        "printed",
        "A stock that falls to $0 or below is bankrupt, and its shares are lost. The next year it starts again "
        "from $100 plus that year's points.",
    ),
    Rule(
        "dividends",
        "printed",
        "A stock at $50 or more pays its fixed dollars a share each year, and any extra that the card gives. "
        "Nothing is paid at Closing.",
    ),
    Rule(
        "extra-dividend",
        "ruling",
        "A card's extra dividend is also paid only at $50 or more, and on the same shares as the fixed one.",
    ),
    Rule("bonds", "printed", "Bonds trade at par and pay 5% a year, except at Closing."),
    Rule("floors", "printed", "Everyone sells, and then everyone buys. Year 1 has only buying."),
    Rule("lots", "printed", "Shares trade in tens, and bonds in thousands of dollars."),
    Rule("buying", "printed", "A buyer pays the posted price out of cash."),
    Rule("selling", "printed", "A seller hands in certificates and receives the posted price."),
    Rule(
        "margin",
        "printed",
        "A buyer on margin pays half and owes half. This is allowed from the year after that player's first cash "
        "purchase, and never in the last year.",
    ),
    Rule(
        "margin-limits",
        "ruling",
        "Bonds can be bought on margin. A stock at $25 or less cannot. A player has one balance for each security, "
        "and a split leaves it as it is.",
    ),
    Rule(
        "charge",
        "printed",
        "After income, a player pays 5% of the margin total that they carried into the year. To work it out, drop the "
        "total's last digit and halve what is left.",
    ),
    Rule(
        "repaying",
        "printed",
        "Selling a security held on margin repays its balance at once. A balance can also be paid off.",
    ),
    Rule(
        "balances",
        "ruling",
        "A charge that ends in a half dollar is rounded down. A player who sells any part of a holding must repay its "
        "whole balance, out of the cash that they have after all the sales in that entry. `repay` pays off all or "
        "part of one balance, while the floor is open. If shares are moved by hand, their balance stays with the "
        "player who owed it.",
    ),
    Rule("call", "printed", "When a stock is posted at $25 or less, the balances on it fall due at once."),
    Rule(
        "called-debt",
        "ruling",
        "A balance that is called becomes a plain debt, which is paid as soon as the player's cash covers all of it. "
        "Until then the player can only sell, and the floor stays open. The player is bankrupt if their cash, with "
        "what each holding is worth beyond its own balance, cannot cover the debt.",
    ),
    Rule(
        "reserve",
        "printed",
        "A year cannot end until every player's cash covers next year's charge. All balances are repaid as the "
        "last year ends. A player who cannot raise enough is bankrupt.",
    ),
    Rule(
        "shortage",
        "ruling",
        "No purchase or repayment may leave a player with too little cash for the reserve. A player who is short may "
        "sell even while buying is open. If no sales could raise enough, the player is bankrupt when the year ends.",
    ),
    Rule(
        "winner",
        "printed",
        "The richest player at the Closing prices wins. Worth is cash, stock and bonds, less what is owed.",
    ),
    Rule("finish", "ruling", "`finish` ends a game early, at the posted prices. Ties share a place."),
    Rule(
        "compensation",
        "ruling",
        "After a wrong throw or card, the table may let prices, trades and holdings stand. The Broker then pays or "
        "collects what brings each player to the worth that playing it again would give, with trades cut to what is "
        "legal. Nobody pays more than they can spare in cash.",
    ),
    Rule(
        "edition",
        "ruling",
        "The Calculator, cards and dividends are those of the 3M edition until taught otherwise. A card that is "
        "not in the deck is recorded as typed.",
    ),
)

HOUSE_RULES = (
    HouseRule(
        "margin",
        "off",
        ("off", "on"),
        "Buying on credit, for half down.",
        "Margin",
        (("off", "No buying on credit"), ("on", "Players may buy on credit")),
        is_common=True,
    ),
    HouseRule(
        "dice",
        "once",
        ("once", "first-year", "every-year"),
        "Whether each stock gets its own throw.",
        "Dice",
        (
            ("once", "One throw for all the stocks"),
            ("first-year", "A throw for each stock in Year 1"),
            ("every-year", "A throw for each stock every year"),
        ),
    ),
    HouseRule(
        "market",
        "dice",
        ("dice", "card"),
        "What makes a year bull or bear.",
        "Bull or bear",
        (("dice", "A throw decides"), ("card", "The card decides")),
    ),
    HouseRule(
        "dividends",
        "after",
        ("after", "before"),
        "Paid after or before the new prices.",
        "Dividends",
        (("after", "Paid after the new prices"), ("before", "Paid before the new prices")),
    ),
    HouseRule(
        "floor",
        "ordered",
        ("ordered", "open"),
        "Selling before buying, or mixed.",
        "Trading",
        (("ordered", "Selling first, then buying"), ("open", "Selling and buying in any order")),
    ),
    HouseRule(
        "years",
        "10",
        range(1, 10_001),
        "How long the game is.",
        "Length",
        (("10", "10 years"), ("5", "5 years"), ("3", "3 years")),
        is_common=True,
    ),
    HouseRule(
        "cash", "5000", range(1, limits.AMOUNT + 1), "What each player starts with.", "Cash", (("5000", "$5,000"),)
    ),
    BOOKS,
    replace(THROWS, choices=(*THROWS.choices, COPIED), about="Who throws and draws, or a game to copy."),
    HouseRule("class", "off", ("off", "on"), "Whether eight players or fewer are treated as a class."),
)
