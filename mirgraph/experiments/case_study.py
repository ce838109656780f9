"""The papers' case studies: train on the older papers, and look the best candidates up in the newer."""

from typing import Any

import joblib
import numpy as np
import pandas as pd

from mirgraph import plots
from mirgraph.experiments.lab import Lab
from mirgraph.ml.models import model_class
from mirgraph.ml.splits import Fold, Split
from mirgraph.tables import write_table

CASES = ("Schizophrenia", "Lung Neoplasms")
TOP = 50


def case_study(lab: Lab) -> pd.DataFrame:
    """The best candidates from the older papers, and how many of them the newer papers report."""
    fold = Split("time", cutoff=lab.cutoff).checked(lab.data).fold(lab.data, 0, lab.seed)
    # WeightTDAIGN needs the most memory, so it runs early, while the ensemble needs little.
    models = ["ensemble", "weighttdaign", *["sgnnmd"] * bool(fold.seen.by_sign.any(axis=(0, 1)).all()), "degrees"]
    jobs = (joblib.delayed(_shortlists)(name, fold, lab.seed) for name in models)
    lists = pd.concat(joblib.Parallel(pre_dispatch="n_jobs")(jobs))
    plots.confirmations(lists, lab.picture)
    write_table(lists, lab.picture.with_name("case-study-candidates.tsv"))
    counts = lists.groupby(["question", "model"], sort=False).agg(
        candidates=("rank", "size"), confirmed=("confirmed", "sum")
    )
    return counts.reset_index().sort_values("question", kind="stable", ignore_index=True)


def _shortlists(name: str, fold: Fold, seed: int) -> pd.DataFrame:
    model, pairs, truth = model_class(name)(seed=seed), np.argwhere(fold.held_out), fold.truth
    model.fit(fold.seen)
    scores = model.score(pairs)
    order = np.argsort(-scores["link"], kind="stable")
    questions = {case: order[pairs[order, 1] == truth.diseases.index(case)] for case in CASES if case in truth.diseases}
    rows = []
    for question, ranked in (questions | {"all diseases": order}).items():
        for rank, at in enumerate(ranked[:TOP], start=1):
            reports = truth.reports[
                (truth.reports["mirna"] == pairs[at, 0]) & (truth.reports["disease"] == pairs[at, 1])
            ]
            row: dict[str, Any] = dict(zip(("mirna", "disease"), truth.names(pairs[[at]])[0], strict=True))
            row |= {"score": round(float(scores["link"][at]), 4), "confirmed": bool(len(reports))}
            row["pmid"] = str(reports["pmid"][0]) if len(reports) else None
            row["p_up"] = round(float(scores["direction"][at]), 4) if "direction" in scores else None
            row["reported_sign"] = int(truth.signs[*pairs[at]])
            row["type"] = truth.types[scores["type"][at].argmax()] if "type" in scores else None
            row["reported_types"] = " ".join(np.array(truth.types)[truth.typed[*pairs[at]]])
            rows.append({"question": question, "model": name, "rank": rank, **row})
    return pd.DataFrame(rows)
