"""The sources that mirgraph reads, and how to find their files in a folder."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from mirgraph.errors import InputError
from mirgraph.ingest.hmdd import read_hmdd
from mirgraph.ingest.mesh import read_mesh
from mirgraph.ingest.records import Reading

log = logging.getLogger(__name__)


class SourceKind(NamedTuple):
    read: Callable[[Path], Reading]
    patterns: tuple[str, ...]
    """How the publisher names the files, in lower case."""
    side_by_side: bool
    """Whether several releases can be loaded at once."""
    terms: str


SOURCES = {
    "hmdd": SourceKind(
        read_hmdd,
        ("alldata*", "hmdd*"),
        side_by_side=True,
        terms="free for academic use; commercial use needs the Cui lab's permission",
    ),
    "mesh": SourceKind(
        read_mesh,
        ("desc[0-9]*", "mtrees*"),
        side_by_side=False,
        terms="courtesy of the U.S. National Library of Medicine",
    ),
}


def all_files(folder: Path) -> dict[str, list[Path]]:
    """The files of every source that the folder has. HMDD is required."""
    found = {source: _find(source, folder) for source in SOURCES} | {"hmdd": files_of("hmdd", folder)}
    for source in (source for source, files in found.items() if not files):
        log.warning("Going on without %s: %s has no file named like %s.", source, folder, SOURCES[source].patterns[0])
    return found


def files_of(source: str, folder: Path) -> list[Path]:
    """One source's files in the folder; an error if it has none."""
    if files := _find(source, folder):
        return files
    patterns = " or ".join(SOURCES[source].patterns)
    raise InputError(f"{folder} has no file named like {patterns}. Name the file: `mirgraph ingest {source} FILE`.")


def _find(source: str, folder: Path) -> list[Path]:
    """A source's files in a folder, or in its `sources` folder. Of a source with one release at a time, the newest."""
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}. Name the one that holds the sources' files.")
    files = sorted(path for path in (folder / "sources" if (folder / "sources").is_dir() else folder).iterdir())
    kind = SOURCES[source]
    matches = [[path for path in files if Path(path.name.lower()).match(pattern)] for pattern in kind.patterns]
    if kind.side_by_side:
        return [path for found in matches for path in found]
    return next((found[-1:] for found in matches if found), [])
