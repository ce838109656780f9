"""Neo4j Community's jars: a pinned list, downloaded once into a per-user cache.

Neo4j is GPL-3.0 software that runs as a separate process; mirgraph does not bundle it.
`python -m mirgraph.graphdb.jars` resolves the versions below again and rewrites the list.
"""

import logging
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pooch
from filelock import FileLock
from jgo.constants import MAVEN_CENTRAL_URL

from mirgraph.errors import DatabaseError
from mirgraph.progress import track
from mirgraph.workspace import cache_folder

SERVER = "org.neo4j:neo4j:5.26.30"
BROWSER = "org.neo4j.client:neo4j-browser:5.24.0"
CYTOSCAPE = "org.webjars.npm:cytoscape:3.33.1"
"""Cytoscape.js, which reports embed."""
PINNED = Path(__file__).with_name("jars.txt")

log = logging.getLogger(__name__)


def repository_path(coordinates: str) -> str:
    """Where `group:artifact:version[:classifier]` lies in a Maven repository."""
    group, artifact, version, *classifier = coordinates.split(":")
    return f"{group.replace('.', '/')}/{artifact}/{version}/{'-'.join([artifact, version, *classifier])}.jar"


def fetch_jar(coordinates: str, sha256: str | None, folder: Path) -> Path:
    """The jar in `folder`, downloaded first if it is missing or does not match its hash."""
    url = f"{os.environ.get('MIRGRAPH_MAVEN_MIRROR', MAVEN_CENTRAL_URL).rstrip('/')}/{repository_path(coordinates)}"
    name = coordinates.replace(":", "_") + ".jar"
    pooch.get_logger().setLevel(logging.ERROR)
    try:
        return Path(pooch.create(folder, "", registry={name: sha256}, urls={name: url}, retry_if_failed=2).fetch(name))
    except (OSError, ValueError) as error:
        raise DatabaseError(
            f"Could not download {url} ({error}). Check the network, or name a Maven mirror in "
            "MIRGRAPH_MAVEN_MIRROR. For Neo4j itself, NEO4J_URI can name a server of your own."
        ) from error


def cytoscape() -> str:
    """The library's script, which starts with its licence."""
    folder = "META-INF/resources/webjars/" + "/".join(CYTOSCAPE.split(":")[1:])
    with zipfile.ZipFile(fetch_jar(CYTOSCAPE, _pinned()[CYTOSCAPE], cache_folder() / "jars")) as jar:
        return jar.read(f"{folder}/dist/cytoscape.min.js").decode()


def fetch_jars() -> dict[str, Path]:
    """The server's jars, Browser's and Cytoscape.js's, each checked against its pinned hash."""
    pinned = _pinned()
    folder = cache_folder() / "jars"
    if not folder.exists():
        log.info("Downloading Neo4j Community (150 MB, once) into %s", folder)
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "lock"), ThreadPoolExecutor(8) as pool:
        fetched = pool.map(lambda jar: fetch_jar(jar, pinned[jar], folder), pinned)
        return dict(zip(pinned, track(fetched, "Neo4j's files", total=len(pinned)), strict=True))


def _pinned() -> dict[str, str]:
    return dict(line.split() for line in PINNED.read_text().splitlines())


def resolve(endpoint: str) -> list[str]:
    """The coordinates of a Maven artifact and of all that it needs at run time."""
    import jgo

    parts = [(jar.groupId, jar.artifactId, jar.version, jar.classifier) for jar in jgo.resolve(endpoint)]
    return [":".join(filter(None, part)) for part in parts]


if __name__ == "__main__":
    jars = {jar: fetch_jar(jar, None, cache_folder() / "jars") for jar in [*resolve(SERVER), BROWSER, CYTOSCAPE]}
    PINNED.write_text("".join(f"{jar} {pooch.file_hash(str(path))}\n" for jar, path in jars.items()))
