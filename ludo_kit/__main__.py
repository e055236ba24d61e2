"""Starts the `ludo-kit` command."""

import gc

from ludo_kit.cli import main


def run() -> None:
    # Most of what a short command makes is modules, which the collector would search in vain.
    gc.freeze()
    gc.set_threshold(50_000)
    try:
        main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()
