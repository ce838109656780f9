"""The pathways that some miRNAs' targets lie in more often than other miRNAs' do."""

import logging
from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import sparse

from mirgraph.errors import InputError
from mirgraph.graphdb.database import Database
from mirgraph.lookup import Lookup
from mirgraph.ml import enrichment
from mirgraph.ml.dataset import positions
from mirgraph.questions import literature

SIZES = range(10, 501)
"""Of the pathways that are tested, in genes."""

log = logging.getLogger(__name__)


class Pathways:
    """Mature miRNAs x genes x pathways. Only genes that are both a target and in a tested pathway count."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.pathways = [row for row in database.read("internal/target_pathways") if row["size"] in SIZES]
        self.genes = sorted({gene for row in self.pathways for gene in row["genes"]})
        at = {gene: index for index, gene in enumerate(self.genes)}
        self.matures = [row for row in database.read("internal/mature_targets") if at.keys() & set(row["genes"])]
        if not self.matures:
            raise InputError("No target lies in a pathway. Load both: `mirgraph ingest mirtarbase`, and `pathways`.")

        def members(rows: list) -> sparse.csr_array:
            cells = [(index, at[gene]) for index, row in enumerate(rows) for gene in row["genes"] if gene in at]
            return sparse.csr_array((np.ones(len(cells), int), np.transpose(cells)), shape=(len(rows), len(at)))

        self.targets, self.members = members(self.matures), members(self.pathways)
        self.null = enrichment.Null.of_targets((self.targets @ self.members.T).toarray(), self.targets.sum(axis=1))

    def choose(self, lookup: Lookup, names: Iterable[str]) -> np.ndarray:
        """A name with an arm means that mature miRNA, and one without means all of the hairpin's."""
        at, chosen, faults = positions(row["name"] for row in self.matures), set[int](), []
        for name in dict.fromkeys(names):
            try:
                nodes, arms = set(lookup.mirnas(name)), lookup.arms(name)
                found = [row["name"] for row in self.matures if nodes.intersection(row["mirnas"])]
                found = [each for each in found if not arms or each.lower() in arms]
                faults += [f"{name} has no known target in a pathway."] * (not found)
                chosen.update(at[each] for each in found)
            except InputError as error:
                faults.append(str(error))
        if not chosen:
            raise InputError(" ".join(faults[:3]) or "Name at least one miRNA, or a file of them with --file.")
        if faults:
            log.warning("Left out %s of the names. %s%s", len(faults), " ".join(faults[:5]), " ..." * (len(faults) > 5))
        log.info("Testing %s mature miRNAs against all %s that have targets.", len(chosen), len(at))
        return np.array(sorted(chosen))

    def test(self, chosen: np.ndarray) -> pd.DataFrame:
        """`hits` counts a gene once for each of the miRNAs that targets it."""
        observed, expected, p = self.null.test(chosen)
        targeted = sparse.csr_array(self.members * (self.targets[chosen].sum(axis=0) > 0))
        targeted.eliminate_zeros()
        symbols = literature.symbols(self.database, self.genes)
        genes = [
            sorted(symbols[self.genes[at]] for at in row) for row in np.split(targeted.indices, targeted.indptr[1:-1])
        ]
        table = pd.DataFrame([row[:3] for row in self.pathways], columns=["pathway", "pathway_id", "size"]).assign(
            hits=observed,
            expected=expected.round(2),
            fold=(observed / expected).round(2),
            p=p,
            fdr=enrichment.fdr(p),
            mirnas=np.count_nonzero(self.null.counts[chosen], axis=0),
            genes=list(map(" ".join, genes)),
        )
        return table[table["hits"] > 0].sort_values(["p", "pathway"], ignore_index=True)
