"""The curated graph as plain dictionaries, and the kinds of nodes and relationships that it has."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mirgraph.ingest.records import Descriptor, Evidence, Source

Properties = dict[str, Any]


class Link(NamedTuple):
    start: str
    end: str
    properties: tuple[str, ...] = ()


NODES: dict[str, tuple[str, ...]] = {
    "MiRNA": ("name", "sibling_group"),
    "Disease": (*Descriptor._fields, "aliases", "placement"),
    "Evidence": Evidence._fields,
    "Source": Source._fields,
}
LINKS = {
    "OF_MIRNA": Link("Evidence", "MiRNA"),
    "OF_DISEASE": Link("Evidence", "Disease"),
    "ASSOCIATED_WITH": Link("MiRNA", "Disease", ("types", "papers")),
    "UPREGULATED_IN": Link("MiRNA", "Disease", ("papers", "conflicting")),
    "DOWNREGULATED_IN": Link("MiRNA", "Disease", ("papers", "conflicting")),
    "SIBLING_OF": Link("MiRNA", "MiRNA"),
    "IS_A": Link("Disease", "Disease"),
}


@dataclass
class Graph:
    nodes: dict[str, dict[str, Properties]] = field(default_factory=lambda: {label: {} for label in NODES})
    """By label, then by id."""
    links: dict[str, dict[tuple[str, str], Properties]] = field(default_factory=lambda: {kind: {} for kind in LINKS})
    """By type, then by the ids of both ends."""
    successors: dict[tuple[str, str], str] = field(default_factory=dict)
    """By label and id: the name of the node that an earlier graph's node has become part of."""

    def add(self, label: str, key: str, /, **properties: Any) -> None:
        """Add a node, or more properties to one. As in Neo4j, a property that is None does not exist."""
        node = self.nodes[label].setdefault(key, {})
        node.update({name: value for name, value in properties.items() if value is not None})

    def current(self, label: str) -> list[Properties]:
        """The nodes of a label, without those that were kept only for what users added to them."""
        return [node for node in self.nodes[label].values() if not node.get("retired")]
