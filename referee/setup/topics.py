"""What set-up lets the host change: each house rule and the box, with the options that this computer knows."""

from datetime import datetime

from msgspec import Struct

from referee.core.game import FindGame, Game
from referee.core.paths import name_for
from referee.core.rules import THROWS
from referee.core.state import State
from referee.language.grammar import Grammar
from referee.language.opening import GROUP, LEARNED, house_rules
from referee.setup.boards import boards
from referee.setup.groups import label_of
from referee.sitting.listing import ListedGame, newest_first

EDITION = "edition"
_MARKETS_OFFERED = 5

Settings = dict[str, str]  # As in a `new` line, such as {"margin": "on"}.


class Topic(Struct, frozen=True):
    name: str  # The setting that it decides.
    title: str
    about: str
    options: list[tuple[str, Settings]]  # Each label, and the settings that it stands for. The advised one is first.
    is_common: bool  # Set-up shows it unasked.
    lead: str  # What its label begins with.
    unlisted: str = "{}"  # The rest of the label, for a value that is none of the options.
    takes_a_number: bool = False

    @property
    def advised(self) -> str:
        return self.options[0][1][self.name]

    def label(self, settings: Settings) -> str:
        value = settings[self.name]
        now = next((label for label, its in self.options if its[self.name] == value), "")
        return self.lead + (now or self.unlisted.format(value))


GROUP_NAME = Topic(GROUP, "Group", "", [("No name", {GROUP: ""})], is_common=False, lead="Group: ")


def box(grammar: Grammar[State], find_game: FindGame) -> Topic:
    known = boards(grammar, find_game)
    readable = [board for board in known if board.lines]
    options = [(board.label(grammar), name_for(board.file) if board.file else LEARNED) for board in readable]
    if grammar.base_edition:
        options.append(("The usual box", ""))
    else:
        options.append((f"{'Another box' if readable else 'The box on the table'}: learn it as we play", ""))
        options += [(f"No box: the invented {name} board and cards", name) for name in grammar.editions]
    # A file that cannot be read is still listed, so that choosing it says what is wrong with it.
    options += [(board.label(grammar), name_for(board.file)) for board in known if board.file and not board.state]
    is_common = bool(readable) or not grammar.base_edition
    title = "Which box?" if grammar.base_edition else "Which board?"
    settings = [(label, {EDITION: name}) for label, name in options]
    return Topic(EDITION, title, "", settings, is_common, lead="", unlisted="The box in your file")


def rules(game: Game[State], played_last: list[ListedGame], is_a_family: bool) -> list[Topic]:
    """Who throws matters at once to a class, which may copy another's market, and to someone who plays alone."""
    topics = []
    for rule in (rule for rule in game.house_rules if rule.title):
        options, is_common = [(label, {rule.name: value}) for value, label in rule.answers], rule.is_common
        if rule.name == THROWS.name:
            is_common = not is_a_family
        is_a_number = isinstance(rule.choices, range)
        unlisted = {"cash": "${}", THROWS.name: "Copied from a game"}.get(rule.name, f"{{}} {rule.name}")
        topics.append(
            Topic(rule.name, rule.title, rule.about, options, is_common, f"{rule.title}: ", unlisted, is_a_number)
        )
    if markets := _markets(game, played_last):
        about = "Groups that play the same market can be compared. Its length and its rules are taken too."
        options = [("A new one", {THROWS.name: THROWS.default}), *markets]
        lead = "Market, new or the same as another game's: "
        topics.append(Topic(THROWS.name, "Which market?", about, options, not is_a_family, lead, "A new one"))
    return topics


def class_settings(game: Game[State]) -> Settings:
    return dict(setting.split("=") for setting in game.class_rules.split())


def _markets(game: Game[State], played_last: list[ListedGame]) -> list[tuple[str, Settings]]:
    markets = [saved for saved in played_last if game.throws and saved.key == game.key and saved.has_a_market]
    options = []
    for saved in newest_first(markets)[:_MARKETS_OFFERED]:
        began = datetime.fromtimestamp(saved.began)
        label = f"As {saved.title or label_of(saved.group)}, {began.day} {began:%b %H:%M}"
        options.append((label, {THROWS.name: name_for(saved.path), **_rules_to_compare_by(game, saved.house)}))
    return options


def _rules_to_compare_by(game: Game[State], other: dict[str, str]) -> Settings:
    """The other game's house rules, such as its length. How its room was run is not among them."""
    own_choice = THROWS.name, *class_settings(game)
    return {name: other.get(name, usual) for name, usual in house_rules(game, {}).items() if name not in own_choice}
