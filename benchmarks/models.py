"""The models' speed, and checks of their parts: `python benchmarks/models.py [CASE...]`."""

import resource
from dataclasses import replace
from unittest.mock import patch

import numpy as np
from harness import data_folder, report, run_cases, scratch_graph, seconds
from scipy.stats import hypergeom
from threadpoolctl import threadpool_limits

from mirgraph.ingest.mesh import read_mesh
from mirgraph.ingest.sources import find_files
from mirgraph.ml import similarity
from mirgraph.ml.benchmarks import read_signed, read_typed
from mirgraph.ml.dataset import Dataset
from mirgraph.ml.enrichment import fdr
from mirgraph.ml.models.sgnnmd import SGNNMD
from mirgraph.ml.models.tdrc import TDRC
from mirgraph.ml.models.weighttdaign import Decomposition, WeightTDAIGNSettings, views
from mirgraph.ml.splits import Split
from mirgraph.ml.trial import Candidate, Protocol
from mirgraph.questions.enrich import Pathways


def direction_auc(data: Dataset) -> float:
    protocol, candidate = Protocol("direction", Split("pairs")), Candidate("sgnnmd", SGNNMD, {})
    outcomes = [protocol.run(candidate, data, number, seed=0, keep=False) for number in range(5)]
    return float(np.mean([outcome.figures["auc"] for outcome in outcomes if outcome]))


def sgnnmd() -> None:
    data, aucs = read_signed(data_folder() / "benchmarks/sgnnmd"), []
    with patch("mirgraph.ml.models.base.THREADS", 1):
        times = [seconds(lambda: aucs.append(direction_auc(data))) for _ in range(3)]
    report("SGNNMD, five folds of 20 epochs, one thread", times, "s", 1)
    report("  peak memory", [resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9], "GB")
    report("  AUC", aucs[:1], digits=3)
    signs = data.signs.copy()
    signs[data.known] = np.random.default_rng(0).permutation(signs[data.known])
    report("  AUC on shuffled signs", [direction_auc(replace(data, signs=signs))], digits=3)


def weighttdaign() -> None:
    data = read_typed(data_folder() / "benchmarks/mda-v3.2-3")
    mirna_views, disease_views = views(data)
    # The set has no sequence view. A sweep's time does not depend on a view's values, so a stand-in makes it five.
    mirna_views.insert(1, np.mean(mirna_views, axis=0))
    times = []
    for _ in range(3):
        with threadpool_limits(1):
            fit = Decomposition(data.typed, mirna_views, disease_views, WeightTDAIGNSettings(), seed=0)
            with patch.object(fit, "sweep", wraps=fit.sweep) as sweep:
                times.append(1000 * seconds(fit.run) / sweep.call_count)
    report("WeightTDAIGN, a sweep with five views, one thread", times, "ms")


def tdrc() -> None:
    data = read_typed(data_folder() / "benchmarks/mda-v3.2-3")
    report(
        "TDRC, a fit with its similarities, one thread",
        [seconds(lambda: TDRC().fit(data, ["type"])) for _ in range(7)],
        "s",
        3,
    )


def semantic() -> None:
    folder = data_folder()
    tree = {str(found.mesh_id): found.tree_numbers for found in read_mesh(folder / "sources/desc2024.gz").records}
    ids = (folder / "benchmarks/sgnnmd/d_id.txt").read_text().split()
    theirs, cells = np.loadtxt(folder / "benchmarks/sgnnmd/d_d.csv", delimiter=","), np.triu_indices(len(ids), 1)
    correlation = np.corrcoef(similarity.semantic_by_distance(ids, tree)[cells], theirs[cells])[0, 1]
    report("Semantic similarity against the authors' matrix, off the diagonal", [correlation], digits=3)


def enrichment() -> None:
    """How often sets of miRNAs drawn at random get a pathway, by our test and by the usual one on their targets."""
    with scratch_graph() as graph:
        for source in ("mirbase", "mirtarbase", "genes", "pathways"):
            graph.ingest(source, *find_files(source, data_folder()))
        pathways = Pathways(graph.database)
        universe = graph.query("MATCH (g:Gene)-[:IN_PATHWAY]->() RETURN count(DISTINCT g)").iloc[0, 0]
    rng, targets = np.random.default_rng(0), pathways.targets
    sizes, fame = np.array([row["size"] for row in pathways.pathways]), targets.sum(axis=1) / targets.sum()
    for count, chances in ((1, None), (5, None), (25, None), (25, fame)):
        ours, usual = [], []
        for _ in range(300):
            chosen = rng.choice(len(fame), count, replace=False, p=chances)
            genes = targets[chosen].sum(axis=0) > 0
            ours.append(pathways.null.test(chosen)[2])
            usual.append(hypergeom.sf(pathways.members @ genes - 1, universe, sizes, genes.sum()))
        for name, found in (("ours", ours), ("hypergeometric", usual)):
            what = f"{count} miRNAs{', drawn by fame' * (chances is not None)}, {name}"
            report(f"{what}: p up to 0.05", [float(np.mean(np.array(found) <= 0.05))], digits=3)
            report(
                "  sets with any pathway at FDR 0.05", [float(np.mean([fdr(p).min() <= 0.05 for p in found]))], digits=3
            )


if __name__ == "__main__":
    run_cases([sgnnmd, weighttdaign, tdrc, semantic, enrichment])
