"""What miRBase and miRTarBase say of a miRNA under any of its names. None of it comes from associations."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from mirgraph.ingest.mirna_names import MirnaNames, several
from mirgraph.ingest.records import Mature, Precursor, TargetEvidence

SEED = slice(1, 8)
"""Bases 2 to 8 of a mature miRNA, which choose its targets."""


class Biology(NamedTuple):
    """Of all the loci that a name stands for."""

    families: list[str]
    clusters: list[str]
    seeds: list[str]
    targets: list[int]
    """Entrez ids."""
    target_pmids: list[int]
    """For each target, the first paper to report it, or 0 if none is known."""
    hairpin: str | None

    def until(self, pmid: int) -> "Biology":
        """With only the targets that had been reported by then."""
        kept = [at for at, first in enumerate(self.target_pmids) if 0 < first <= pmid]
        return self._replace(
            targets=[self.targets[at] for at in kept], target_pmids=[self.target_pmids[at] for at in kept]
        )


def describe(names: Iterable[str], records: Iterable[Any]) -> dict[str, Biology]:
    """The biology of these names, and of every precursor among the records. A name without any is left out."""
    by_kind = defaultdict(list)
    for record in records:
        by_kind[type(record)].append(record)
    place = cache(MirnaNames(by_kind[Precursor], by_kind[Mature]).place)
    seeds = {mature.accession: mature.sequence[SEED] for mature in by_kind[Mature]}

    def loci(name: str) -> list[Precursor]:
        return [] if place(name).method == "ambiguous" else place(name).loci

    papers: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for target in by_kind[TargetEvidence]:
        for name in several(target.mirna_name):
            for locus in [locus.name for locus in loci(name)] or [place(name).node]:
                papers[locus][target.entrez_id] += target.pmids

    found = {}
    for name in sorted({*names, *(locus.name for locus in by_kind[Precursor] if not locus.withdrawn)}):
        own = loci(name)
        reports = [papers[each] for each in [locus.name for locus in own] or [name]]
        targets = sorted(set().union(*reports))
        biology = Biology(
            families=sorted({locus.family for locus in own if locus.family}),
            clusters=sorted({locus.cluster for locus in own if locus.cluster}),
            seeds=sorted({seeds[mature] for locus in own for mature in locus.matures if mature in seeds}),
            targets=targets,
            target_pmids=[
                min((pmid for each in reports for pmid in each.get(gene, ())), default=0) for gene in targets
            ],
            hairpin=own[0].sequence if own else None,
        )
        if any(biology):
            found[name] = biology
    return found
