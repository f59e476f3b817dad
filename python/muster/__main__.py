"""The `muster` command."""

import signal
import sys

from muster._native import run_program


def main() -> int:
    """Runs the program with this process's arguments, and returns its exit status."""
    # The program handles Ctrl-C itself. Python's handler would add a traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_program(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
