"""What the papers say, summed up."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mirgraph.graphdb.database import Database
from mirgraph.ingest.records import count_papers

PUBMED = "https://pubmed.ncbi.nlm.nih.gov/"
LINKED_PAPERS = 50
"""The newest so many go into one link."""


@dataclass
class Finding:
    """The reports on one miRNA or disease, as rows of (PMID or title, direction, type)."""

    reports: set[tuple[Any, ...]] = field(default_factory=set)
    under: set[str] = field(default_factory=set)
    """The names on the other side that they stand under."""

    def __or__(self, other: "Finding") -> "Finding":
        return Finding(self.reports | other.reports, self.under | other.under)

    def summary(self) -> dict[str, Any]:
        ways, types = defaultdict(set), defaultdict(set)
        for paper, direction, kind in self.reports:
            ways[direction].add(paper)
            types[kind].add(paper)
        reported = [way for way in ("up", "down") if way in ways]
        counts = sorted((kind == "other", -count_papers(papers), kind) for kind, papers in types.items() if kind)
        papers = {paper for paper, _, _ in self.reports}
        return {
            "direction": "conflicting" if reported[1:] else next(iter(reported), None),
            "up": count_papers(ways["up"]),
            "down": count_papers(ways["down"]),
            "papers": count_papers(papers),
            "types": ", ".join(f"{kind} {-count}" for _, count, kind in counts),
            "pubmed": pubmed(paper for paper in papers if isinstance(paper, int)),
        }


class Sentence(NamedTuple):
    pmid: int | None
    title: str | None
    direction: str | None
    type: str | None
    sentence: str | None


def findings(database: Database, *, diseases: Collection[str] = (), mirnas: Collection[str] = ()) -> dict[str, Finding]:
    """By miRNA, for diseases and their narrower ones; or by disease, for miRNAs."""
    rows = database.read("internal/findings", diseases=list(diseases), mirnas=list(mirnas))
    return {name: Finding(set(map(tuple, reports)), set(under)) for name, under, reports in rows}


def sentences(database: Database, pairs: Collection[tuple[str, str]]) -> dict[tuple[str, str], list[Sentence]]:
    """Each pair's rows, newest first."""
    mirnas, diseases = (sorted({pair[end] for pair in pairs}) for end in (0, 1))
    return {
        (mirna, disease): newest_first(map(Sentence._make, rows))
        for mirna, disease, rows in database.read("internal/sentences", mirnas=mirnas, diseases=diseases)
        if (mirna, disease) in pairs
    }


def newest_first(rows: Iterable[Sentence]) -> list[Sentence]:
    return sorted(rows, key=lambda row: (-(row.pmid or 0), not row.direction, str(row)))


def finding_of(rows: Iterable[Sentence]) -> Finding:
    return Finding({(row.pmid or (row.title or "").lower(), row.direction, row.type) for row in rows})


def symbols(database: Database, genes: Iterable[int]) -> dict[int, str]:
    return dict(map(tuple, database.read("internal/symbols", genes=sorted(set(genes)))))


def pubmed(pmids: Iterable[int]) -> str | None:
    newest = sorted(pmids, reverse=True)[:LINKED_PAPERS]
    return f"{PUBMED}?term={','.join(map(str, newest))}" if newest else None
