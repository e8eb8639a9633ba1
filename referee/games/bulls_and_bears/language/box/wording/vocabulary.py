"""The words that a box of 1936 is likely to use, and the mark that stands for each.

The phrases are matched after figures have become digits and the fillers have gone. The first that fits is taken.
"""

OFTEN_MISTYPED = ("collect", "receive", "advance", "forward", "dividend", "treasurer", "certificate", "exchange")

_PLAYER = "(?:players?|opponents?|traders?|persons?|man|neighbou?rs?)"
_OWN = "(?:own|hold|have|possess)(?:s|ing)?|has|having"
_EXCHANGE = "(?:new york )?(?:stock )?exchange"
_SEAT = f"(?:{_EXCHANGE} )?(?:seats?|membership)(?: (?:on|in|of) {_EXCHANGE})?"
_MEMBER = f"(?:{_EXCHANGE} )?(?:members?|seat ?(?:holder|owner)s?)(?: of {_EXCHANGE})?"
_EACH = "(?:per|(?:on|for|upon) (?:each|every|all)(?: of)?|each|every)"
_DICE = "(?:dice|throw|roll|thrown|rolled)"
_THE_THROW = f"(?:(?:amount|total|number|spots|count|of|on|shown|showing|last|you|have|just|that|by|what) )*{_DICE}"
_WHEN = "(?:as|when|whenever|each time|every time|if) you|for|on|when"
_RECEIVES = "(?:receive|get|take|make|suffer|incur|accept)s?|(?:sends|hands|gives|presents) you(?: with)?|you are given"
_DEBT = (
    "bill|fine|loss|margin call|assessment|donation|contribution|penalty|summons|investment|ticket|invoice|demand"
    "|notice|bad check"
)
_HELD = "(?: (?:that |which )?(?:you |he |they )?(?:own|hold|have|held|owned|owns|holds))?"


def _side(side: str) -> str:
    seated = "(?:(?:seated|sitting|next|who|is|sits|on|to|at|immediate) )*"
    return f"{_PLAYER} {seated}{side}(?: hand)?(?: of you)?|{side}(?: hand)? {_PLAYER}|(?:on|to|at) {side}"


VOCABULARY: tuple[tuple[str, str], ...] = (
    ("HEDGE", "start over|pay off(?= [!.])"),
    # These phrases look like conditions, but belong to the story.
    ("STORY", "club member(?:s|ship)?|new member|holding bag|(?:stock )?splits?"),
    # What is received here is a debt: "Your tailor hands you a $200 bill".
    ("FROM_YOU", f"(?:{_RECEIVES})(?= (?:(?!(?:for|from|on|in|of|to) )[$\\w]+ ){{0,2}}(?:{_DEBT})\\b(?! refund))"),
    ("GAIN", "pay ?(?:day|dirt|check|envelope|raise|rise|increase)|back pay|pay yourself|tax (?:relief|credit)"),
    # Conditions
    ("IDLE", "if you (?:do not|dont) already (?:own|have|hold) 1|(?:if|unless) you already (?:own|have|hold) 1"),
    ("IDLE", "if (?:1|any|it) (?:is |are )?(?:available|left|remains?)"),
    ("IDLE", "if you (?:own|have|hold) (?:1|any|it|them)(?= [.,;)]|$)"),
    ("UNSEATED", f"(?:unless|except if) you (?:are )?(?:(?:{_OWN}) {_SEAT}|{_MEMBER})|non {_MEMBER}|outsiders?"),
    ("UNSEATED", f"(?:if you |who )?(?:do not|dont|does not) (?:{_OWN}) {_SEAT}|(?:if you are |if )?not {_MEMBER}"),
    ("UNSEATED", f"(?:if you |who |if )?(?:(?:{_OWN}|with) )?(?:no|without) {_SEAT}|not (?:{_OWN}) {_SEAT}"),
    ("UNSEATED", f"(?:except|unless)(?: for)? {_MEMBER}"),
    ("IF_SEAT", f"if you (?:{_OWN}) {_SEAT}|(?:got|have you|do you (?:{_OWN})|own) {_SEAT}(?= \\?)"),
    ("SEATED", f"(?:who |provided you |should you )?(?:{_OWN}|with) {_SEAT}|(?:holder|owner)s? of {_SEAT}"),
    ("SEATED", f"(?:if you are |if )?{_MEMBER}"),
    ("ELSE", "otherwise|or else|else|if not|if you (?:do not|dont)(?! own| hold| have)"),
    ("ELSE", "without(?: 1)?(?= [,:$]| \\$\\d+| pay\\b| collect)"),
    ("ELSE", "if you (?:have|own|hold) none"),
    ("LACKING", f"if you (?:do not|dont) (?:{_OWN})(?: any)?|if you (?:{_OWN}) no|unless you (?:{_OWN})(?: any)?"),
    ("HOLDING", f"if you (?:{_OWN})(?: any)?|(?:who (?:{_OWN})|owning|holding)(?: any)?"),
    ("HOLDERS", "(?:stock|share) ?(?:holder|owner)s?|(?:holder|owner)s?"),
    ("EXEMPT", "(?:are |is )?(?:exempt(?:ed)?|excused|excepted|immune)|(?:do|need|does) not pay|(?:go|goes|pass) free"),
    # Rates
    (
        "PER_CERTIFICATE",
        f"{_EACH} (?:stock )?(?:certificates?|certs?|(?:block of |lot of )?100 (?:shares?|shs)){_HELD}",
    ),
    ("PER_SHARE", f"{_EACH} (?:shares?|shs?)(?: of stock)?{_HELD}"),
    ("PER_THROW", f"(?:times|x|multiplied by) {_THE_THROW}(?: (?:of|on|you|have|just|{_DICE}))*"),
    ("PER_THROW", f"{_EACH} (?:spot|pip|point|dot)s?(?: {_THE_THROW})?"),
    ("PER_THROW", f"{_THE_THROW} (?:times|multiplied by|x|by)(?= \\$?\\d)"),
    ("ALL_STOCK", f"(?:on |of )?(?:all|every|each)(?: of)? (?:stocks?|holdings|kinds?){_HELD}"),
    # People
    ("NEIGHBOURS", f"(?:each|both)(?: of)?(?: 2)? neighbou?rs|{_PLAYER} (?:on|to) (?:left and right|either side)"),
    ("LEFT", f"{_side('left')}|next player|(?<=pay )left"),
    ("RIGHT", f"{_side('right')}|(?<=pay )right(?= \\$)"),
    ("OTHERS", f"(?:each|every|all)(?: 1)?(?: of)? (?:other {_PLAYER}|opponents?|others?|fellow {_PLAYER})"),
    ("OTHERS", f"(?:(?:each|every|all) {_PLAYER}|every(?:one|body)) (?:but|except) (?:you|yourself)"),
    ("OTHERS", f"every(?:one|body) else|other {_PLAYER}|others|rivals|all a?round|a?round table"),
    ("EVERYONE", f"(?:each|every|all)(?: of)? {_PLAYER}(?: in game| at table)?|every(?:one|body)"),
    ("EVERYONE", f"(?:any(?:one|body)|any {_PLAYER}|{_PLAYER}|those|all)(?= (?:who|holding|owning) )"),
    ("IDLE", "if (?:you can|possible|able)|including (?:you|yourself)"),
    ("TREASURER", "treasurer"),
    ("BANK", f"{_EXCHANGE}|bank|treasury"),
    # Things that need no figure
    (
        "SKIP",
        "(?:lose|miss|skip|forfeit|wait|(?:sit|stay) out|loses|misses)(?: next)?(?: 1)?(?: next)? (?:turn|throw|round)",
    ),
    ("SKIP", "(?:stay|remain|rest|suspended|wait)(?: here)?(?: for)? 1 (?:turn|round)"),
    ("SKIP", "(?:no|do not) (?:throw|move|roll|play)(?: for| on)? (?:next|1) turn|next turn is (?:forfeited|lost)"),
    ("SKIP", "for (?:1|next) turn"),
    ("TURNS", "turns|rounds|throws"),
    ("AGAIN", "(?:may )?(?:throw|roll|shake|play|go)(?: dice)? (?:again|once more)"),
    ("AGAIN", "(?:take |have )?(?:another|extra) (?:turn|throw|roll)"),
    ("NEW_THROW", "(?:throw|roll|shake)(?: 1| 2| both)? (?:dice|die)"),
    ("DRAW", "(?:draw|take|pick)(?: (?:1|top|another|next|stock|pool))* card(?: from(?: stock)? (?:pool|pack))?"),
    ("DRAW", "draw(?: from(?: stock)? pool| again)|participate in(?: stock)? pool"),
    ("POOL", "stock pool|x|^pool$"),
    ("WARRANT", "warrants?"),
    ("KEEP", "(?:keep|retain|hold)(?: this)?(?: card)?(?: until (?:needed|used|wanted))?"),
    ("CLOCK", "3 (?:pm|oclock)(?: clock)?"),
    ("START", "start(?:ing)?(?: (?:point|space|square))?|10 (?:am|oclock)(?: clock)?"),
    ("HOUR", "(?:\\d+ (?:am|noon|oclock(?: noon)?)|[12] pm|noon)(?: clock)?"),
    ("SEAT", _SEAT),
    ("FREE", "free(?: of (?:charge|cost))?|gratis|gift|(?:without|at no) (?:charge|cost|payment|compensation|pay)"),
    ("NOTHING", "nothing(?: to pay| happens)?|blank|empty|none"),
    ("NOTHING", "no (?:gain|loss|charge|action|effect|dividends?|penalty|change|business|trading|transactions?)"),
    ("NOTHING", "(?:omits?|pass(?:es)?|skips?|suspends?) dividends?|dividends? (?:is )?(?:omitted|passed|suspended)"),
    ("IF", "(?:on|with|for) doubles|with corner|time a?round"),
    ("CORNER", "corners?"),
    ("RESTING", "lunch|recess|rest(?:ing)?|visiting|visitors?|safe(?:ty)?|stay (?:where you are|put)"),
    # Moves
    ("FORWARD", "(?:(?:go|move|jump|skip|step|advance) )?(?:forward|ahead)"),
    ("FORWARD", "(?:advance|proceed)(?: at once| token| piece)?"),
    ("BACK", "(?:(?:go|move|fall|drop|step|set|slip) )?back(?:wards?)?|retreat"),
    ("RETURN", "return"),
    ("GO", "(?:go|move|report|hurry|rush|jump|run)(?: (?:at once|straight|direct|token|piece|man|on))*"),
    ("SPACES", "spaces?|squares?|places?(?! \\$)|steps?"),
    ("PASSING", f"(?:{_WHEN} )?pass(?:ing)?(?= start| here| this|$| [.,])"),
    ("LATER", "(?:next|each|every|per) (?:turn|time|round|lap)|next year|later|tomorrow"),
    ("LATER", "when(?:ever)? you (?:next|land|reach|throw|roll)"),
    ("LIMIT", "at (?:least|most)|(?:pay )?up to(?= \\$)|(?:more|less|fewer) than|(?:over|above|under|below)(?= \\$)"),
    ("LIMIT", "over(?= \\d+ (?:sh|cert))|max(?:imum)?|min(?:imum)?|limit|exceed\\w*|less|minus|deduct\\w*|discount"),
    ("LIMIT", "divided?|among|between|borrow|cut|reduced|nobody|no 1"),
    # Stock
    ("BUY", "buy|purchase"),
    ("SELL", "sell"),
    ("PAR", "par(?: value| val)?(?: of)?"),
    ("SHARES", "shares?|shs?"),
    ("CERTIFICATES", "certificates?|certs?"),
    # Money. A verb says which way it goes, and so, less surely, does a word for a gain or a loss.
    ("RICHER", "richer|better off|to good|in pocket|(?:you are|are) (?:up|ahead)(?= \\$)"),
    ("POORER", "poorer|worse off|in (?:hole|red|debt)|out of pocket|you are (?:out|down|short)(?= \\$)"),
    ("TO_YOU", "(?:account )?is credited(?: with)?|credit(?= (?:of )?\\$)"),
    ("FROM_YOU", "(?:account )?is debited|(?:relieves|robs|cheats|swindles|sues) you|(?:robbed|cheated|swindled) of"),
    ("TO_YOU", "(?:pay|give|leave|send|award|owe|net|bring|earn|refund|hand|repay|vote|grant|allow)s? you"),
    ("TO_YOU", "(?:wills|left|paid|gave|presents|yields) you"),
    ("TO_YOU", "you (?:are|have been) (?:paid|awarded|given|left|owed|refunded|credited)|in favou?r|due (?:to )?you"),
    ("FROM_YOU", "(?:costs?|charges?|fines?|bills?|assesses|sets) you(?: back)?"),
    ("FROM_YOU", "you (?:are|have been) (?:fined|assessed|charged|taxed)"),
    ("PAY", "pay(?: out| up)?|make good"),
    ("PAYS", "pays|(?:gives|sends|repays|returns|refunds|remits|contributes|passes(?= \\$))(?: back)?"),
    ("TAKES", "collects|receives|takes|gets|claims|steals|seizes|demands|(?:makes|runs) off with|absconds with"),
    ("COLLECT", "collect|receive"),
    ("GAIN", "gains?(?= (?:tax|levy|assessment|fee|penalty|charge|refund))"),  # No verb, in "Capital Gains Tax".
    ("GET", "(?:take|get|draw|win|gain|earn|make|inherit|accept|pocket|clear|claim)s?|won|made"),
    ("GET", "(?:find|net|save|realize|recover|reap|clean up|cash in)s?(?= (?:\\w+ )?\\$)"),
    ("GIVE", "(?:give|surrender|forfeit|hand|donate|contribute|remit|deposit)s?(?: up| over| back| in)?"),
    ("GIVE", "(?:spend|owe|send|deliver|relinquish|repay|reimburse)s?|tip(?= treasurer| \\$)|demand"),
    ("GIVE", "(?:drop|lend|sink|squander|blow|chips? in|fork over|shell out|settle)(?= (?:[a-z]+ ){0,4}\\$)"),
    ("GIVE", "turn (?:in|over|back)|put up"),
    ("LOSE", "loses?|lost"),
    ("REFUND", "refund(?:ed)?|rebate|received|repaid|income(?! tax)"),
    ("DIVIDEND", "dividends?|bonus"),
    ("GAIN", "profits?|legacy|inheritance|prize|reward|winnings|salary|windfall|royalt(?:y|ies)|bequest|matures?"),
    ("GAIN", "yields?|melon|div|earned|earnings|award(?:ed)?|proceeds|coupons?"),
    ("TAX", "rent|tax(?:es)?|fine|penalty"),
    ("LOSS", "assess(?:ments?|ed)|fined|fees?|dues|bills?|loss(?:es)?|costs?|charges?|expenses?|rental|levy|damages"),
    ("LOSS", "brokerage|premium|margin call|subscription|hire|surtax|statistical service|interest on (?:\\w+ )?loans?"),
    (
        "LOSS",
        "embezzle[ds]|stolen|theft|heat|stationery|supplies|telegrams?|employees?|clerks?|staff|stenographers?|secretarys?",
    ),
    ("LOSS", "postage|wages|salaries|repairs|upkeep|alimony|donation|contribution|licen[cs]e|levied|payable|debts?"),
    ("DOUBLE", "double[d]?|twice(?: as much)?"),
    ("HALF", "(?:1 )?half"),
    ("HEDGE", "plus(?! (?:[a-z]+ )?\\$?\\d)"),
    ("MORE", "additional|more|extra|further|plus"),
    # Words that can change everything
    ("CHOICE", "choose|choice|wish|option(?:al)?|whichever|either|prefer|select|desire"),
    ("CHOICE", "any (?:1 |other )?(?:stock|player|space)"),
    ("UNKNOWN", "%|¢|per ?cent|cents?|richest|poorest|nearest|swap|highest|lowest|most|fewest|k"),
    ("UNKNOWN", "million"),
    ("IF", "if|unless|until|except|provided"),
    ("OR", "or"),
    ("MAY", "may|can"),
    ("NOT", "(?:do )?not|dont|no|never|non|cannot"),
    ("EACH", "per|each|every|all|apiece"),
    ("TIMES", "times"),
    ("AND", "and|then|but"),
    ("ONLY", "only"),
    ("YOU", "you"),
    ("HEDGE", "when|while|also|again|without|other|traders?|persons?|man|cards?|turn|next|miss|skip|throw|roll|dice"),
    ("PERSON", "players?|opponents?|neighbou?rs?"),
    ("PERSON", "(?:(?<=pay )|(?<=to )|(?<=from )|(?<=for ))(?:winner|leader|loser|dealer|youngest|oldest|table)"),
)
