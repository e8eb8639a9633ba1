"""All that the server serves: the host's pages, which need no game, and the players' pages of the game that is open."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from referee.hosting.host_pages import HostPages
from referee.sitting.sitting import Sitting
from web_mirror.app import create_app
from web_mirror.between_games import Projector, no_game_app
from web_mirror.feed import Feed

if TYPE_CHECKING:
    from _typeshed.wsgi import StartResponse, WSGIApplication, WSGIEnvironment


class Site:
    def __init__(self, host_pages: HostPages, origin: Callable[[], str], has_a_tunnel: bool) -> None:
        self._projector = None if has_a_tunnel else Projector()  # A tunnel's requests seem to come from this computer.
        self._host_pages, self._origin = host_pages, origin
        self._game: tuple[Sitting, Feed, WSGIApplication] | None = None

    def __call__(self, environ: "WSGIEnvironment", start_response: "StartResponse") -> Iterable[bytes]:
        if environ["PATH_INFO"].startswith(("/host/", "/pair/")):
            return self._hosts_app(environ, start_response)
        if not (game := self._game):
            return self._no_game_app(environ, start_response)
        if self._projector:
            self._projector.follow(environ, game[0])
        return game[2](environ, start_response)

    @cached_property
    def _no_game_app(self) -> "WSGIApplication":
        return no_game_app()

    @cached_property
    def _hosts_app(self) -> "WSGIApplication":
        from web_mirror.host.app import create_hosts_app  # A console with no paired device never needs it.

        return create_hosts_app(self._host_pages)

    def takes_uploads(self, path: str) -> bool:
        return self._host_pages.pairing.is_a_hosts(path.removeprefix("/host/").removesuffix("/lines"))

    def end_the_streams(self) -> None:
        if self._game:
            sitting, feed, _ = self._game
            sitting.watchers.remove(feed.publish)
            feed.stop()

    def show(self, sitting: Sitting | None) -> None:
        """Serves that game's players from now on, and ends the streams of the game before it."""
        self.end_the_streams()
        self._game = None
        if self._projector:
            self._projector.next_game()
        if sitting:
            feed = Feed(sitting)
            self._game = sitting, feed, create_app(sitting, feed, self._origin)
            sitting.watchers.append(feed.publish)
