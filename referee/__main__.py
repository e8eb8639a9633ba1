"""Starts the `referee` command."""

import gc


def main() -> None:
    gc.disable()  # Starting up makes many objects and no garbage. What runs for long turns it back on.
    try:
        from referee.cli import run

        run()
    finally:
        gc.freeze()  # Spares the exit a last pass over everything.


if __name__ == "__main__":
    main()
