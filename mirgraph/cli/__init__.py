"""The command line: arguments in, tables out."""

import gc
import logging
import sys

from mirgraph.collector import seldom_collecting
from mirgraph.errors import MirgraphError


@seldom_collecting()
def main() -> None:
    """Data goes to standard output. Progress, messages and the one line of an error go to standard error."""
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
        # Spares the exit one last search of everything that was imported. Triton would report that as leaks.
        if "triton" not in sys.modules:
            gc.freeze()
