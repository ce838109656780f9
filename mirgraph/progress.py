"""Progress bars for long work, on standard error and only where it is a terminal."""

import sys
import threading
from collections.abc import Iterable
from multiprocessing import parent_process
from typing import TypeVar

Item = TypeVar("Item")


def track(items: Iterable[Item], description: str, total: int | None = None) -> Iterable[Item]:
    """The items, with a bar that goes away when they end. Work in another thread or process shows none."""
    if not sys.stderr.isatty() or threading.current_thread() is not threading.main_thread() or parent_process():
        return items
    from rich import console, progress

    return progress.track(items, description, total=total, console=console.Console(stderr=True), transient=True)
