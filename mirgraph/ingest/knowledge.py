"""All that the loaded sources say. The graph is derived from this alone, so the order of ingests cannot matter."""

import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from mirgraph.ingest import records
from mirgraph.ingest.graph import Graph
from mirgraph.ingest.records import INTERACTION, Reading, Source
from mirgraph.ingest.sources import SOURCES

# Where each kind of record lives: a label, and a property that tells records from nodes made for a mere name.
HOMES: dict[Any, tuple[str, str]] = {
    records.Source: ("Source", "name"),
    records.Evidence: ("Evidence", "source"),
    records.Descriptor: ("Disease", "tree_numbers"),
    records.NameMapping: ("NameMapping", "name"),
    records.Precursor: ("MiRNA", "matures"),
    records.Mature: ("MatureMiRNA", "sequence"),
    records.TargetEvidence: ("TargetEvidence", "entrez_id"),
    records.Gene: ("Gene", "description"),
    records.Pathway: ("Pathway", "name"),
}


class Knowledge:
    """The records that a graph was derived from, by their class: `knowledge[Evidence]`."""

    def __init__(self, graph: Graph) -> None:
        self._records = {
            kind: [kind(*map(node.get, kind._fields)) for node in graph.current(label) if sign in node]
            for kind, (label, sign) in HOMES.items()
        }
        self.network = graph.network
        self.top_lls = {gene["entrez_id"]: gene["top_lls"] for gene in graph.current("Gene") if "top_lls" in gene}
        """The strongest edge of each gene in the network. It says which genes those are without reading the edges."""

    def __getitem__(self, kind: Any) -> list[Any]:
        return self._records[kind]

    def load(self, readings: Sequence[Reading]) -> list[Source]:
        """Put one release of one source in place of what it supersedes, and give the sources replaced."""
        name, release = readings[0].name, readings[0].release
        replaced = self.remove(name, release if SOURCES[name].side_by_side else None)
        for reading in readings:
            for record in reading.records:
                self[type(record)].append(record)
            if reading.network is not None:
                self._set_network(reading.network)
        files = sorted({path for reading in readings for path in reading.paths}, key=lambda path: path.name)
        digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
        rows = sum(reading.kept for reading in readings)
        self[Source].append(Source(name, release, digest, rows, ", ".join(path.name for path in files)))
        return [source for source in replaced if source not in self[Source]]

    def remove(self, name: str, release: str | None) -> list[Source]:
        """Forget a release of a source, or all of its releases, and give those that were loaded."""
        gone = [source for source in self[Source] if source.name == name and release in (None, source.release)]
        releases = {source.release for source in gone}
        self._records[Source] = [source for source in self[Source] if source not in gone]
        for kind in SOURCES[name].kinds if gone else ():
            self._records[kind] = [
                record
                for record in self[kind]
                if "release" in kind._fields and not (record.source == name and record.release in releases)
            ]
        if name == "humannet":
            self._set_network(np.empty(0, INTERACTION))
        return gone

    def _set_network(self, edges: np.ndarray) -> None:
        genes, position = np.unique(np.concatenate([edges["gene"], edges["other"]]), return_inverse=True)
        strongest = np.zeros(len(genes))
        np.maximum.at(strongest, position, np.tile(edges["lls"], 2))
        self.network, self.top_lls = edges, dict(zip(genes.tolist(), strongest.tolist(), strict=True))
