"""A note stays with the host, however it came into the record."""

import pytest

from tests.support.host import referee
from tests.support.served import text_of

NOTE = 'note "Cy may be cheating"'
WAYS = {
    "plain": NOTE,
    "undone": f"{NOTE}\nundo\nredo\nundo to 5",
    "struck": f"{NOTE}\nstrike 6",
    "amended": f'note "cheating"\namend 6 {NOTE}',
    "inserted": f"insert 5 {NOTE}",
    "ruled again": f"{NOTE}\namend 3 roll 5 trim",
}


@pytest.mark.parametrize("way", WAYS)
def test_no_link_shows_a_note(served, way):
    served.play(f"new stocks-and-bonds ann bob cy books=open\n7\n8\nnone\ncy buy 10 metro\n{WAYS[way]}\nfinish")
    pages = [text_of(served.link(viewer) + page) for viewer in ("table", "cy") for page in ("", "/report")]
    pages += [text_of(served.link("cy") + page) for page in ("/statement", "/entry/6")]
    assert "Cy buy 10 Metro" in pages[1]
    assert not [page for page in pages if "cheating" in page]
    assert "cheating" in referee("export", served.path, "--format", "html").stdout
