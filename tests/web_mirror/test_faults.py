"""A fault in serving a page goes to a file, never over the prompt."""

import logging
from secrets import token_urlsafe

from referee.record.folder import data_folder
from web_mirror.network import faults


def test_a_fault_is_logged_without_the_link_and_without_printing(capsys):
    faults.log_to_the_data_folder()
    logging.getLogger("waitress").error("Exception while serving /%s/statement", token_urlsafe(16))
    assert "serving /LINK/statement" in (data_folder("logs") / "mirror.log").read_text(encoding="utf-8")
    assert capsys.readouterr() == ("", "")
