"""The program's entry point."""

import gc


def main() -> None:
    # At its usual pace, the collector takes a sixth of the start, sweeping imports that all stay.
    gc.set_threshold(100_000)
    from gmscreen.cli.main import main

    try:
        main()
    finally:
        # Python would sweep everything again, several times, on its way out.
        gc.freeze()


if __name__ == "__main__":
    main()
