"""The steps of an ingest: read the files, derive the new graph, load the difference, and account for every row."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from mirgraph.errors import InputError
from mirgraph.graphdb import journal, load
from mirgraph.graphdb.database import Database
from mirgraph.ingest.derive import derive
from mirgraph.ingest.graph import Graph
from mirgraph.ingest.knowledge import Knowledge, supersedes
from mirgraph.ingest.records import Reading
from mirgraph.ingest.sources import SOURCES
from mirgraph.workspace import Workspace

log = logging.getLogger(__name__)


def read(files: Mapping[str, list[Path]], workspace: Workspace) -> list[Reading]:
    """Read each source's files, and refuse what must not be loaded, before the database is touched."""
    readings = [SOURCES[source].read(path) for source, paths in files.items() for path in paths]
    for reading in readings:
        if reading.is_generated and not workspace.is_demo:
            raise InputError(f"{reading.path} is generated data, which only the demo's workspace takes.")
        releases = {other.release for other in readings if other.name == reading.name}
        if len(releases) > 1 and not SOURCES[reading.name].side_by_side:
            raise InputError(f"The graph holds one release of {reading.name} at a time. Name one file.")
        faults = "".join(f"; {len(lines):,} set aside: {reason}" for reason, lines in reading.set_aside.items())
        counts = f"{reading.read:,} rows read, {reading.kept:,} kept{faults}"
        log.info("%s (%s %s): %s.", reading.path.name, reading.name, reading.release, counts)
    return readings


def ingest(database: Database, readings: Sequence[Reading]) -> pd.DataFrame:
    """Load all readings as one change, and give the summary."""
    by_release = defaultdict(list)
    for reading in readings:
        by_release[reading.name, reading.release].append(reading)
    journal.prepare(database)
    with journal.exclusive(database):
        old = load.read_graph(database)
        before = knowledge = Knowledge.of(old)
        for group in by_release.values():
            knowledge = knowledge.updated(group)
        new = derive(knowledge, old)
        load.write_graph(database, old, new)
        kept = sum(map(len, load.retired(database).values()))

    for source in before.sources:
        if source not in knowledge.sources and any(supersedes(reading, source) for reading in readings):
            log.info("Replaced %s %s (%s, %s rows).", source.name, source.release, source.file, f"{source.rows:,}")
    log.info("The graph has %s", _size(new))
    if unplaced := sum(node["placement"] == "unplaced" for node in new.nodes["Disease"].values()):
        advice = "mirgraph query unplaced_diseases" if knowledge.descriptors else "mirgraph ingest mesh FILE"
        log.info("%s diseases are kept without a place in MeSH: see `%s`.", f"{unplaced:,}", advice)
    if kept:
        log.info("%s nodes that no source holds now are kept, marked `retired`, for what is attached to them.", kept)
    rows = [row for reading in readings for row in _summary(reading)]
    return pd.DataFrame(rows, columns=["source", "release", "outcome", "rows", "lines"])


def _size(graph: Graph) -> str:
    pairs = graph.links["ASSOCIATED_WITH"]
    mirnas, diseases = ({pair[end] for pair in pairs} for end in (0, 1))
    return f"{len(pairs):,} associations between {len(mirnas):,} miRNAs and {len(diseases):,} diseases."


def _summary(reading: Reading) -> Iterator[tuple[Any, ...]]:
    source = reading.name, reading.release
    yield *source, "read", reading.read, ""
    yield *source, "kept", reading.kept, ""
    for reason, lines in reading.set_aside.items():
        yield *source, f"set aside: {reason}", len(lines), ", ".join(map(str, lines[:5])) + ", ..." * (len(lines) > 5)
    for what, count in reading.counts.items():
        yield *source, what, count, ""
