import pytest

from tests.support.host_browser import HostsBrowser
from tests.web_mirror.conftest import browser, visit

__all__ = ["browser", "visit"]


@pytest.fixture
def by_taps(visit):
    """Opens a host's link at 360 by 640."""

    def open_page(link, **options):
        host = HostsBrowser(visit(link, **options))
        host.settle()
        return host

    return open_page
