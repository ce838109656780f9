"""Keeping Python's cycle collector out of the way."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

THRESHOLD = 1_000_000


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """For work that makes millions of lists and no cycles. Searching them again and again can double its time."""
    before = gc.get_threshold()
    gc.set_threshold(THRESHOLD)
    try:
        yield
    finally:
        gc.set_threshold(*before)
