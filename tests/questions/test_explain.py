from copy import copy

import numpy as np
import pytest
from scipy.special import logit

from tests.questions.conftest import NARROWER
from tests.samples import values


def test_the_contributions_add_up_and_cite_real_rows(built, tmp_path):
    pair = built.predict(disease=NARROWER, top=1).iloc[0]
    table = built.explain(pair["mirna"], NARROWER, plot=tmp_path / "subgraph.svg")
    sums = table.groupby("question")["contribution"].sum()
    assert [sums["score"], sums["direction"]] == pytest.approx(logit([pair["score"], pair["p_up"]]), abs=0.01)
    cited = table.dropna(subset="pmid")
    assert set(cited["question"]) == {"score", "direction"}
    row = "MATCH ({name: $mirna})<--(e:Evidence {pmid: $pmid, sentence: $sentence})-->({name: $disease}) RETURN 1"
    assert all(
        values(built, row, **each) for each in cited[["mirna", "disease", "pmid", "sentence"]].to_dict("records")
    )
    assert cited["shared_targets"].str.startswith("DEMO").any()
    assert pair["mirna"] in (tmp_path / "subgraph.svg").read_text()


def test_removing_the_top_cited_evidence_lowers_the_score_more_than_other_evidence(built):
    model, rng, drops = built.model("ensemble"), np.random.default_rng(0), []

    def log_odds(pair, without):
        changed = copy(model)
        changed.data = model.data.without(without)
        changed.weights = {name: values for name, values in model.weights.items() if name != "kernels"}
        return logit(changed.score(pair)["link"][0])

    for names in built.predict(top=8)[["mirna", "disease"]].to_numpy().tolist():
        cited = built.explain(*names).query("question == 'score'").groupby(["mirna", "disease"])["contribution"].sum()
        pair, known = model.data.indices([names]), np.argwhere(model.data.known)
        others = rng.permutation(known[(known == pair).any(axis=1)])[:3]
        whole = log_odds(pair, pair[:0])
        drops.append([whole - log_odds(pair, gone) for gone in (model.data.indices(cited.nlargest(3).index), others)])
    top, other = np.array(drops).T
    assert (top > 0).all()
    assert top.mean() > max(0.1, 2 * other.mean())
