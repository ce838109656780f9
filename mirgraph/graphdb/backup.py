"""A workspace as one zip file of plain text and runs' files, which owes nothing to Neo4j's store format."""

import json
import logging
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from mirgraph import __version__, cypher
from mirgraph.atomic import replacing
from mirgraph.collector import seldom_collecting
from mirgraph.errors import DatabaseError, InputError
from mirgraph.graphdb import journal, values
from mirgraph.graphdb.database import Database
from mirgraph.graphdb.journal import Step
from mirgraph.progress import track
from mirgraph.workspace import Workspace

FORMAT = 1
MANIFEST, GRAPH = "backup.json", "graph.jsonl"
"""The second has a line for each node: its number, labels, properties, and rows of [type, end's number, properties]."""
ROWS = 50_000
NODE_SIZE = 4
"""What a node counts for in a transaction, with its properties and its two index entries."""
SCHEMA = re.compile(r"CREATE (\w+ )?(INDEX|CONSTRAINT) ")

log = logging.getLogger(__name__)


@seldom_collecting()
def write(database: Database, workspace: Workspace, path: Path) -> None:
    if path.exists() and not _is_backup(path):
        raise InputError(f"{path} exists and is not a backup, so it is left alone. Choose another name.")
    with (
        journal.exclusive(database),
        replacing(path) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        numbers: dict[str, int] = defaultdict(count().__next__)
        with archive.open(GRAPH, "w", force_zip64=True) as file:
            for key, labels, properties, links in track(database.stream("internal/backup"), "Backing up"):
                ends = [(kind, numbers[end], values.encoded(own)) for kind, end, own in links]
                file.write(json.dumps([numbers[key], labels, values.encoded(properties), ends]).encode() + b"\n")
        manifest = {"format": FORMAT, "graph_format": journal.FORMAT, "version": __version__, "demo": workspace.is_demo}
        archive.writestr(MANIFEST, json.dumps(manifest | {"schema": _schema(database)}, indent=1))
        for run_file in sorted(workspace.path.glob("runs/[!.]*/**/*.*")):
            archive.write(run_file, run_file.relative_to(workspace.path))


@seldom_collecting()
def restore(database: Database, workspace: Workspace, path: Path, *, own_server: bool) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format"] > FORMAT or manifest["graph_format"] > journal.FORMAT:
                raise InputError(f"{path} was written by a newer mirgraph. Upgrade to restore it.")
            if manifest["demo"] and own_server:
                raise InputError(f"{path} holds generated data, which does not go to the server at NEO4J_URI.")
            journal.prepare(database)
            journal.add_schema(database, cypher.text("internal/restore_index"))
            with journal.exclusive(database):
                if database.read("internal/any_node"):
                    raise InputError("This graph is not empty. Restore into a new workspace: --workspace DIR.")
                workspace.folder("runs")
                archive.extractall(workspace.path, [name for name in archive.namelist() if re.match(r"runs/\w", name)])
                journal.apply(database, _steps(archive))
                if manifest["demo"]:
                    workspace.mark_as_demo()
    except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, FileNotFoundError) as error:
        raise InputError(f"{path} is missing, damaged or not a backup ({error}). Nothing was restored.") from error
    present = _schema(database)
    for name, statement in manifest["schema"].items():
        try:
            if name not in present and SCHEMA.match(statement):
                database.run(statement, {}, write=True)
        except DatabaseError as error:
            log.warning("The index or constraint %s was not made again. %s", name, error)


def _steps(archive: zipfile.ZipFile) -> Iterator[Step]:
    """Nodes carry their numbers on a stand-in label until their relationships have found them."""
    numbers: list[int] = []

    def nodes() -> Iterator[tuple[str, list]]:
        for number, labels, properties, _ in map(json.loads, archive.open(GRAPH)):
            numbers.append(number)
            # Every load has made the node that holds the format version already.
            name = (
                "restore_marker"
                if "Mirgraph" in labels and properties.get("mirgraph_id") == "graph"
                else "restore_nodes"
            )
            yield _query(name, "MirgraphRestoring", *labels), [number, properties]

    def links() -> Iterator[tuple[str, list]]:
        for number, _, _, own in map(json.loads, archive.open(GRAPH)):
            for kind, end, properties in own:
                yield kind, [number, end, properties]

    yield from (Step(query, rows, sizes=[NODE_SIZE] * len(rows), tagged=True) for query, rows in _grouped(nodes()))
    yield from (Step(_query("restore_links", kind), rows, tagged=True) for kind, rows in _grouped(links()))
    yield Step(cypher.text("internal/restore_finish"), numbers, sizes=[NODE_SIZE] * len(numbers))


def _grouped(rows: Iterator[tuple[str, list]]) -> Iterator[tuple[str, list]]:
    groups: dict[str, list] = defaultdict(list)
    for key, row in rows:
        groups[key].append(row)
        if len(groups[key]) == ROWS:
            yield key, groups.pop(key)
    yield from groups.items()


def _query(name: str, *labels: str) -> str:
    """Labels and types cannot be parameters. Quoted like this, any text is only a name."""
    quoted = (label.replace("\\", "\\u005C").replace("`", "``") for label in labels)
    return cypher.text(f"internal/{name}").replace(":Labels", "".join(f":`{label}`" for label in quoted))


def _schema(database: Database) -> dict[str, Any]:
    return {row[0]: row[1] for name in ("constraints", "indexes") for row in database.read(f"internal/{name}")}


def _is_backup(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, MANIFEST).exists()
