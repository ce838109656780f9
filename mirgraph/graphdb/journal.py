"""All-or-nothing changes of any size.

A change that fits one transaction is one transaction. A larger one is first stored in the database as numbered
batches. Each is then applied by the transaction that deletes it, which also marks the graph as partly changed. So
after a crash or a refusal the next command finds batches without the mark, and drops them, or with it, and finishes.
"""

import json
import logging
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice, repeat
from typing import Any, NamedTuple

import neo4j

from mirgraph import cypher
from mirgraph.errors import DatabaseError
from mirgraph.graphdb import values
from mirgraph.graphdb.database import Database
from mirgraph.ingest.graph import NODES
from mirgraph.progress import track

FORMAT = 1
TRANSACTION_SIZE = 150_000
"""Nodes and relationships. HMDD v3.2 fits in one transaction, with room to spare in the managed server's memory."""

log = logging.getLogger(__name__)


class Step(NamedTuple):
    """A query that unwinds `$rows`, its rows, and its other parameters."""

    query: str
    rows: Sequence[Any]
    parameters: dict[str, Any] | None = None
    sizes: Sequence[int] = ()
    """How many nodes and relationships each row changes, where that is not one."""
    tagged: bool = False
    """Whether the rows hold values as `values.encoded` gives them."""


def settle(database: Database) -> None:
    """Before reading: wait for a load that is under way, or deal with one that was interrupted."""
    if _state(database)["batches"]:
        with exclusive(database):
            pass


def prepare(database: Database) -> None:
    """Create the constraints that are missing. Neo4j allows that only outside a transaction that writes data."""
    existing = {row["label"] for row in database.read("internal/constrained_labels")}
    missing = sorted({"Mirgraph", "MirgraphLock", "Run", *NODES} - existing)
    if missing:
        with database.transaction() as transaction:
            for label in missing:
                transaction.run(cypher.text("internal/constraint", Node=label))
            for label in ("MiRNA", "Disease"):
                transaction.run(cypher.text("internal/name_index", Node=label))


@contextmanager
def exclusive(database: Database) -> Iterator[None]:
    """Keep other mirgraph commands, on any machine, from changing the graph, and start from a whole one."""
    with database.transaction(commit=False) as lock:
        lock.run(cypher.text("internal/lock")).consume()
        with database.transaction(commit=False) as barrier:
            _mark(barrier)
        state = _state(database)
        if state["batches"]:
            log.info("%s a load that was interrupted", "Finishing" if state["applying"] else "Undoing")
            _drain(database, state["batches"], apply=state["applying"])
        yield


def apply(database: Database, steps: Iterable[Step]) -> None:
    """Run the steps in order, so that either all take effect or none. The caller holds `exclusive`."""
    batches = _batches(steps)
    first = list(islice(batches, 2))
    if len(first) == 1:
        with database.transaction() as transaction:
            _mark(transaction)
            _run(transaction, first[0])
    elif first:
        for number, batch in enumerate(chain(first, batches)):
            with database.transaction() as transaction:
                _mark(transaction)
                packed = zlib.compress(json.dumps(batch).encode(), level=1)
                transaction.run(cypher.text("internal/journal_add"), id=number, steps=packed)
        _drain(database, range(number + 1), apply=True)


def _state(database: Database) -> neo4j.Record:
    (state,) = database.read("internal/state")
    if (state["format"] or 0) > FORMAT:
        raise DatabaseError(
            f"The graph has format {state['format']}, and this mirgraph reads formats up to {FORMAT}. Upgrade mirgraph."
        )
    return state


def _batches(steps: Iterable[Step]) -> Iterator[list[Step]]:
    batch: list[Step] = []
    room = TRANSACTION_SIZE
    for step in steps:
        start = 0
        for end, size in enumerate(step.sizes or repeat(1, len(step.rows)), start=1):
            room -= size
            if room <= 0 or end == len(step.rows):
                batch.append(step._replace(rows=step.rows[start:end], sizes=()))
                start = end
            if room <= 0:
                yield batch
                batch, room = [], TRANSACTION_SIZE
    if batch:
        yield batch


def _drain(database: Database, numbers: Sequence[int], *, apply: bool) -> None:
    for number in track(numbers, "Loading"):
        with database.transaction() as transaction:
            _mark(transaction, applying=apply and number != numbers[-1])
            (packed,) = transaction.run(cypher.text("internal/journal_take"), id=number).value()
            if apply:
                _run(transaction, json.loads(zlib.decompress(packed)))


def _mark(transaction: neo4j.Transaction, *, applying: bool = False) -> None:
    transaction.run(cypher.text("internal/mark"), format=FORMAT, applying=applying or None).consume()


def _run(transaction: neo4j.Transaction, batch: Iterable[Sequence[Any]]) -> None:
    for step in (Step(*fields) for fields in batch):
        transaction.run(
            step.query, step.parameters, rows=values.decoded(step.rows) if step.tagged else step.rows
        ).consume()
