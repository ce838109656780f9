"""Every Cypher query, one commented file each.

The files in this folder are for users, through `mirgraph query NAME` or Neo4j Browser. Those in `internal/` load
the graph. A comment `// :param NAME => JSON` gives a parameter's default, in the form that Browser takes.
"""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


def names() -> list[str]:
    """The queries that users run by name."""
    return sorted(path.stem for path in FOLDER.glob("*.cypher"))


@cache
def text(name: str, **labels: str) -> str:
    """A query's text.

    Cypher uses no index when a label is a parameter, so a query that serves every kind of node has stand-in labels:
    `text(name, Node="Disease")` turns `:Node` into `:Disease`. These come from mirgraph's code, never from users.
    """
    query = (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
    for stand_in, label in labels.items():
        query = re.sub(rf":{stand_in}\b", f":{label}", query)
    return query


def defaults(name: str) -> dict[str, Any]:
    """The parameters that a query takes, each with its default."""
    return {key: json.loads(value) for key, value in re.findall(r"^// :param (\w+) => (.+)$", text(name), re.MULTILINE)}
