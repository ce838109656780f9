"""The curated graph as plain dictionaries, and the kinds of nodes and relationships that it has."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from mirgraph.ingest import records

Properties = dict[str, Any]


class Link(NamedTuple):
    start: str
    end: str
    properties: tuple[str, ...] = ()


NODES: dict[str, tuple[str, ...]] = {
    "Source": records.Source._fields,
    "MiRNA": (*records.Precursor._fields, "accessions", "sibling_group", "placement"),
    "Disease": (*records.Descriptor._fields, "aliases", "methods", "placement"),
    "MatureMiRNA": records.Mature._fields,
    "Gene": (*records.Gene._fields, "top_lls"),
    "Pathway": (*records.Pathway._fields, "unplaced_symbols"),
    "NameMapping": records.NameMapping._fields,
    "TargetEvidence": records.TargetEvidence._fields,
    "Evidence": records.Evidence._fields,
}
LINKS = {
    "OF_MIRNA": Link("Evidence", "MiRNA"),
    "OF_DISEASE": Link("Evidence", "Disease"),
    "ASSOCIATED_WITH": Link("MiRNA", "Disease", ("types", "papers", "causal")),
    "UPREGULATED_IN": Link("MiRNA", "Disease", ("papers", "conflicting")),
    "DOWNREGULATED_IN": Link("MiRNA", "Disease", ("papers", "conflicting")),
    "SIBLING_OF": Link("MiRNA", "MiRNA"),
    "COVERS": Link("MiRNA", "MiRNA"),
    "IS_A": Link("Disease", "Disease"),
    "PRODUCES": Link("MiRNA", "MatureMiRNA"),
    "TARGETS": Link("MatureMiRNA", "Gene", ("pmids",)),
    "IN_PATHWAY": Link("Gene", "Pathway"),
}
ABOUT_GENES = ("Gene", "Pathway", "IN_PATHWAY")
"""The large part of the graph that only sources about genes can change. Other ingests leave it unread."""


@dataclass
class Graph:
    """The whole graph, or all but the part about genes."""

    nodes: dict[str, dict[Any, Properties]]
    """By label, then by id."""
    links: dict[str, dict[tuple[Any, Any], Properties]]
    """By type, then by the ids of both ends."""
    network: np.ndarray | None = None
    """The INTERACTS_WITH relationships, only if they are about to change."""
    successors: dict[tuple[str, str], str] = field(default_factory=dict)
    """By label and id: the name of the node that an earlier graph's node has become part of."""

    @classmethod
    def empty(cls, *, genes: bool) -> "Graph":
        nodes, links = ([kind for kind in kinds if genes or kind not in ABOUT_GENES] for kinds in (NODES, LINKS))
        return cls({label: {} for label in nodes}, {kind: {} for kind in links})

    def add(self, label: str, key: Any, /, **properties: Any) -> None:
        """Add a node, or more properties to one. As in Neo4j, a property that is None does not exist."""
        node = self.nodes[label].setdefault(key, {})
        node.update({name: value for name, value in properties.items() if value is not None})

    def current(self, label: str) -> list[Properties]:
        """The nodes of a label, without those that were kept only for what users added to them."""
        return [node for node in self.nodes.get(label, {}).values() if not node.get("retired")]
