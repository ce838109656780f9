"""Progress bars for long work, on standard error and only where it is a terminal."""

import sys
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


def track(items: Iterable[Item], description: str, total: int | None = None) -> Iterable[Item]:
    """The items, with a bar that goes away when they end."""
    if not sys.stderr.isatty():
        return items
    from rich import console, progress

    return progress.track(items, description, total=total, console=console.Console(stderr=True), transient=True)
