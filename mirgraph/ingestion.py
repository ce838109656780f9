"""The steps of an ingest: get and read the files, derive the new graph, load the difference, account for every row."""

import logging
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from mirgraph.collector import seldom_collecting
from mirgraph.errors import InputError, check_choice
from mirgraph.graphdb import journal, load
from mirgraph.graphdb.database import Database
from mirgraph.ingest.derive import derive
from mirgraph.ingest.disease_names import DiseaseNames
from mirgraph.ingest.download import download
from mirgraph.ingest.graph import Graph
from mirgraph.ingest.knowledge import Knowledge
from mirgraph.ingest.records import Descriptor, NameMapping, Reading, Source
from mirgraph.ingest.sources import PUBLISHED, SOURCES, Unavailable, find_files, read_files
from mirgraph.workspace import Workspace

log = logging.getLogger(__name__)


@seldom_collecting()
def read(
    source: str, paths: list[Path], workspace: Workspace, folder: str | Path | None = None, **options: Any
) -> list[Reading]:
    """A source from these files; or else from the folder, from `MIRGRAPH_DATA`, or from its publisher."""
    check_choice("source", source, SOURCES)
    if options and source != "table":
        raise InputError("Only `ingest table` takes --column.")
    if not paths and source not in PUBLISHED:
        raise InputError(f"Name the file: `mirgraph ingest {source} FILE`.")
    try:
        if paths or (folder := folder or os.environ.get("MIRGRAPH_DATA")):
            readings = read_files(source, paths or find_files(source, Path(folder or "")), **options)
        else:
            readings = download(source)
    except Unavailable as error:
        raise Unavailable(f"{error} Get the file by hand, and run `mirgraph ingest {source} FILE`.") from error
    for reading in readings:
        if reading.is_generated and not workspace.is_demo:
            raise InputError(f"{reading.paths[0]} is generated data, which only the demo's workspace takes.")
        faults = "".join(f"; {len(lines):,} set aside: {reason}" for reason, lines in reading.set_aside.items())
        log.info("%s %s: %s", source, reading.release, f"{reading.read:,} rows read, {reading.kept:,} kept{faults}.")
    return readings


def read_all(workspace: Workspace, folder: str | Path | None) -> list[Reading]:
    """Every published source that can be had. Only HMDD is required."""
    readings = []
    for source in PUBLISHED:
        try:
            readings += read(source, [], workspace, folder)
        except Unavailable as error:
            if source == "hmdd":
                raise
            log.warning("Going on without %s. %s", source, error)
    return readings


@seldom_collecting()
def ingest(database: Database, readings: Sequence[Reading]) -> pd.DataFrame:
    """Load all readings as one change, and give the summary."""
    by_release = defaultdict(list)
    for reading in readings:
        by_release[reading.name, reading.release].append(reading)
    with _changing(database, [reading.name for reading in readings]) as knowledge:
        replaced = [source for group in by_release.values() for source in knowledge.load(group)]
        _check_mappings(knowledge, refuse=any(reading.name == "mapping" for reading in readings))
    for source in replaced:
        log.info("That replaced %s %s (%s, %s rows).", source.name, source.release, source.file, f"{source.rows:,}")
    rows = [row for reading in readings for row in _summary(reading)]
    return pd.DataFrame(rows, columns=["source", "release", "outcome", "rows", "lines"])


def remove(database: Database, source: str, release: str | None) -> None:
    """Take a source out, leaving the graph as if it had never been loaded."""
    check_choice("source", source, SOURCES)
    with _changing(database, [source]) as knowledge:
        releases = sorted(loaded.release for loaded in knowledge[Source] if loaded.name == source)
        if not releases:
            raise InputError(f"{source} is not loaded. `mirgraph status` lists what is.")
        if release is None and len(releases) > 1:
            raise InputError(f"Name the release of {source} to remove: {', '.join(releases)}.")
        check_choice(f"{source} release", release or releases[0], releases)
        knowledge.remove(source, release)


@contextmanager
def _changing(database: Database, sources: list[str]) -> Iterator[Knowledge]:
    """The knowledge to edit. If the block ends well, the graph becomes the one derived from it."""
    journal.prepare(database)
    with journal.exclusive(database):
        old = load.read_graph(
            database, genes=any(SOURCES[name].about_genes for name in sources), network="humannet" in sources
        )
        knowledge = Knowledge(old)
        yield knowledge
        new = derive(knowledge, old)
        load.write_graph(database, old, new)
        kept = sum(map(len, load.retired(database).values()))
    _describe(new)
    if kept:
        log.info("%s nodes that no source holds now are kept, marked `retired`, for what is attached to them.", kept)


def _check_mappings(knowledge: Knowledge, refuse: bool) -> None:
    """A mapping waits for MeSH. Once that is there, a target that it lacks is a mistake."""
    names = DiseaseNames(knowledge[Descriptor])
    for mapping in knowledge[NameMapping] if names.descriptors else ():
        if len(names.named(mapping.target)) != 1:
            message = f"The mapping sends {mapping.name!r} to {mapping.target!r}, which is not one MeSH disease."
            if refuse:
                raise InputError(f"{message} Use a heading or an id.")
            log.warning("%s It is not applied.", message)


def _describe(graph: Graph) -> None:
    pairs = graph.links["ASSOCIATED_WITH"]
    mirnas, diseases = ({pair[end] for pair in pairs} for end in (0, 1))
    log.info(
        "%s", f"The graph has {len(pairs):,} associations of {len(mirnas):,} miRNAs with {len(diseases):,} diseases."
    )
    loaded = {source["name"] for source in graph.current("Source")}
    for vocabulary, label, keys, what in (
        ("MeSH", "Disease", diseases, "diseases"),
        ("miRBase", "MiRNA", mirnas, "miRNAs"),
    ):
        if unplaced := sum(graph.nodes[label][key]["placement"] in ("unplaced", "ambiguous") for key in keys):
            advice = "`mirgraph export unplaced` lists them" if vocabulary.lower() in loaded else "it is not loaded"
            log.info("%s %s are not in %s: %s.", f"{unplaced:,}", what, vocabulary, advice)


def _summary(reading: Reading) -> Iterator[tuple[Any, ...]]:
    source = reading.name, reading.release
    yield *source, "read", reading.read, ""
    yield *source, "kept", reading.kept, ""
    for reason, lines in reading.set_aside.items():
        yield *source, f"set aside: {reason}", len(lines), ", ".join(map(str, lines[:5])) + ", ..." * (len(lines) > 5)
    for what, count in reading.counts.items():
        yield *source, what, count, ""
