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
from neo4j.exceptions import ConstraintError

from mirgraph import cypher
from mirgraph.errors import Collision, DatabaseError, HalfLoaded
from mirgraph.graphdb import values
from mirgraph.graphdb.database import Database
from mirgraph.ingest.graph import NODES
from mirgraph.progress import track

FORMAT = 1
TRANSACTION_SIZE = 150_000
"""Nodes and relationships. HMDD v3.2 fits in one transaction, with room to spare in the managed server's memory."""
SCHEMA_TRIES = 20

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
    if missing := sorted({"Mirgraph", "MirgraphLock", "Run", *NODES} - existing):
        constraints = [cypher.text("internal/constraint", Node=label) for label in missing]
        indexes = [cypher.text("internal/name_index", Node=label) for label in ("MiRNA", "Disease")]
        add_schema(database, *constraints, *indexes)


def add_schema(database: Database, *statements: str) -> None:
    """The lock needs a constraint, so none guards this. Of commands that collide, one goes on and the rest repeat."""
    for tries_left in reversed(range(SCHEMA_TRIES)):
        try:
            with database.transaction() as transaction:
                for statement in statements:
                    transaction.run(statement).consume()
            return
        except Collision:
            if not tries_left:
                raise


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
        try:
            with database.transaction() as transaction:
                _mark(transaction, applying=apply and number != numbers[-1])
                (packed,) = transaction.run(cypher.text("internal/journal_take"), id=number).value()
                if apply:
                    _run(transaction, json.loads(zlib.decompress(packed)))
        except DatabaseError as error:
            if number and isinstance(error.__cause__, ConstraintError):
                raise HalfLoaded(
                    f"A constraint stopped a load halfway. {error}. Drop the constraint or change that node, with "
                    "`mirgraph query --write` or in Browser. The next command then finishes the load."
                ) from error
            raise


def _mark(transaction: neo4j.Transaction, *, applying: bool = False) -> None:
    transaction.run(cypher.text("internal/mark"), format=FORMAT, applying=applying or None).consume()


def _run(transaction: neo4j.Transaction, batch: Iterable[Sequence[Any]]) -> None:
    for step in (Step(*fields) for fields in batch):
        transaction.run(
            step.query, step.parameters, rows=values.decoded(step.rows) if step.tagged else step.rows
        ).consume()
