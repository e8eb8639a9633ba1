import pytest

from referee.cli.common import GRAMMARS
from referee.hosting.verbs import RESERVED
from referee.setup.choosing import SetUp


@pytest.fixture
def set_up(tmp_path):
    conversation = SetUp(tmp_path / "g.game", GRAMMARS, RESERVED)
    yield conversation
    if conversation.seated:
        conversation.seated.sitting.close()
