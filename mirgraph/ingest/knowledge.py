"""All that the loaded sources say. The graph is derived from this alone, so the order of ingests cannot matter."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from mirgraph.ingest.graph import Graph, Properties
from mirgraph.ingest.records import Descriptor, Evidence, Reading, Source


@dataclass(frozen=True)
class Knowledge:
    sources: list[Source]
    evidence: list[Evidence]
    descriptors: list[Descriptor]

    @classmethod
    def of(cls, graph: Graph) -> "Knowledge":
        """What a graph was derived from."""
        return cls(
            sources=_records(Source, graph.current("Source")),
            evidence=_records(Evidence, graph.current("Evidence")),
            descriptors=_records(Descriptor, [node for node in graph.current("Disease") if "tree_numbers" in node]),
        )

    def updated(self, readings: Sequence[Reading]) -> "Knowledge":
        """With the files of one release of one source in place of what they supersede.

        Releases of HMDD sit side by side, because a later one lacks much of an earlier one. MeSH has one at a time.
        """
        name, release = readings[0].name, readings[0].release
        evidence = list(dict.fromkeys(row for reading in readings for row in reading.evidence))
        descriptors = list({found.name: found for reading in readings for found in reading.descriptors}.values())
        files = sorted({reading.path for reading in readings}, key=lambda path: path.name)
        digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
        source = Source(name, release, digest, len(evidence) + len(descriptors), ", ".join(path.name for path in files))
        sources = [old for old in self.sources if not supersedes(source, old)] + [source]
        if descriptors:
            return replace(self, sources=sources, descriptors=descriptors)
        others = [row for row in self.evidence if (row.source, row.release) != (name, release)]
        return replace(self, sources=sources, evidence=others + evidence)


def supersedes(new: Source | Reading, old: Source) -> bool:
    return new.name == old.name and (new.release == old.release or new.name == "mesh")


def _records(kind: Any, nodes: list[Properties]) -> list[Any]:
    return [kind(*map(node.get, kind._fields)) for node in nodes]
