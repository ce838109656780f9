"""The command line: arguments in, tables out."""

import gc
import logging
import sys

from mirgraph.errors import MirgraphError


def main() -> None:
    """Data goes to standard output. Progress, messages and the one line of an error go to standard error."""
    # Imports and loads make millions of objects and almost no cycles. Searching them cost a fifth of a command's time.
    gc.set_threshold(1_000_000)
    from mirgraph.cli.commands import app

    log = logging.getLogger("mirgraph")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        app(prog_name="mirgraph")
    except MirgraphError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error}. Check that the place exists, is yours to write to, and has free space.")
    finally:
        gc.freeze()
