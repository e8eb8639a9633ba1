"""Draws a QR code in a terminal."""

from referee.views.qr_code import modules

_HALVES = {(False, False): "█", (False, True): "▀", (True, False): "▄", (True, True): " "}


def drawing(link: str, big: bool) -> list[str]:
    """Light modules are the inked ones. The big form survives a terminal whose lines are spaced apart."""
    rows = modules(link)
    if big:
        return ["".join("  " if dark else "██" for dark in row) for row in rows]
    rows.append([False] * len(rows))
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return ["".join(_HALVES[pair] for pair in zip(upper, lower, strict=True)) for upper, lower in pairs]
