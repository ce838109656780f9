import numpy as np
import pandas as pd
import pytest

from mirgraph import MirgraphError
from mirgraph.ml import enrichment
from tests.questions.conftest import DISEASE
from tests.samples import values


def test_every_row_comes_back_with_its_verdict(built, cli, tmp_path):
    new = built.show(DISEASE).query("status == 'predicted' and mirna.str.contains('[a-h]$')").iloc[0]
    names = ["demo-miR-901-5p", "demo-mir-901", "demo-mir-902", "demo-mir-903", new["mirna"] + "-5p", "=HYPERLINK(1)"]
    results = pd.DataFrame(
        {"log2FoldChange": [2, -1.5, 1, 1, 1, 1], "padj": [0.01, 0.5, None, 0, 0, 0], "score": 7}, names
    )
    table = built.annotate(results, DISEASE)
    assert table["verdict"].tolist() == ["agrees", "contradicts", "conflicting", "known", "new", "unresolved"]
    assert table["significant"].tolist() == [True, False, False, True, True, True]
    assert (table["name"].tolist(), set(table["input_score"])) == (names, {7})
    assert table["score"].dropna().to_dict() == {4: new["score"]}
    assert "No miRNA" in table["note"][5]
    assert built.annotate(names[:1], DISEASE)[["verdict", "literature"]].to_numpy().tolist() == [["known", "up"]]

    results.to_csv(tmp_path / "in.csv")
    cli("annotate", tmp_path / "in.csv", "--disease", DISEASE, "-o", tmp_path / "out.csv")
    written = pd.read_csv(tmp_path / "out.csv")
    assert written["verdict"].equals(table["verdict"])
    assert (written["name"][5], written["log2FoldChange"][1]) == ("'=HYPERLINK(1)", -1.5)
    with pytest.raises(MirgraphError, match="None of the 1 names"):
        built.annotate(["TP53"], DISEASE)


def test_a_diseases_own_signature_ranks_it_first(built):
    signs = built.query("signed_edges")
    disease = signs["disease"].value_counts().index[2]
    own = signs[signs["disease"] == disease].set_index("mirna")[["sign"]].rename(columns={"sign": "logFC"})
    assert built.annotate(own)["disease"][0] == disease
    by_agreement = built.annotate(own, by="agreement").set_index("disease")
    assert by_agreement["p_agreement"].is_monotonic_increasing
    assert (by_agreement["disagree"][disease], by_agreement["p_agreement"][disease] < 0.05) == (0, True)
    opposite = built.annotate(-own).set_index("disease").loc[disease]
    assert (opposite["agree"], opposite["p_agreement"], opposite["fdr"] < 0.05) == (0, 1, True)


def test_a_familys_own_pathway_is_found(built, tmp_path, caplog):
    table = built.enrich("demo-mir-2a", "demo-miR-2b-5p", "demo-mir-2c", "demo-mir-901", plot=tmp_path / "plot.png")
    assert table[["pathway", "hits", "mirnas"]].to_numpy().tolist() == [["Fictitious pathway 25", 18, 3]]
    targets = (
        "MATCH (m)-[:TARGETS]->(g) WHERE m.name =~ 'demo-miR-2[abc]-5p' RETURN DISTINCT g.symbol ORDER BY g.symbol"
    )
    assert table["genes"][0].split() == [symbol for (symbol,) in values(built, targets)]
    assert table["p"][0] < 0.01
    assert "demo-mir-901 has no known target" in caplog.text
    assert (tmp_path / "plot.png").stat().st_size > 5000
    with pytest.raises(MirgraphError, match="no known target"):
        built.enrich("demo-miR-2a-3p")


def test_random_sets_give_about_the_nominal_rate_even_when_they_favour_the_famous():
    rng = np.random.default_rng(0)
    totals, shares = rng.geometric(0.05, 600), rng.beta(1, 12, 200)
    targets = enrichment.Null.of_targets(
        rng.binomial(totals[:, None], rng.beta(8 * shares, 8 - 8 * shares, (600, 200))), totals
    )
    odds = np.outer(totals / 20, rng.lognormal(-1, 1, 200))
    links = enrichment.Null.of_links(rng.random(odds.shape) < odds / (1 + odds))
    for null in (targets, links):
        sets = [rng.choice(600, 20, replace=False, p=totals / totals.sum()) for _ in range(200)]
        assert 0.015 < np.mean([null.test(chosen)[2] <= 0.05 for chosen in sets]) < 0.06
