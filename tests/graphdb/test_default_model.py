"""What the ensemble adds to `predict`."""

import numpy as np
import pytest

from tests.samples import ROWS, values, write_mesh, write_mirbase, write_table


@pytest.fixture
def small(graph, tmp_path):
    graph.ingest("hmdd", write_table(tmp_path / "hmdd", [*ROWS, ("other", "hsa-mir-29a", "Neoplasms", 107, "A.")]))
    graph.ingest("mesh", write_mesh(tmp_path / "mesh"))
    graph.ingest("mirbase", *write_mirbase(tmp_path))
    graph.train(settings={"members": 1})
    return graph


def test_a_candidate_known_for_a_sibling_or_a_related_disease_is_marked(small):
    table = small.predict(top=99).set_index(["mirna", "disease"])[["known_as", "known_in"]]
    assert table.loc["hsa-mir-29a", "Lung Neoplasms"].tolist() == ["", "Neoplasms"]
    assert table.loc["hsa-mir-21", "Neoplasms"].tolist() == ["", "Lung Neoplasms"]
    assert table.loc["hsa-mir-16-2", "Lung Neoplasms"].tolist() == ["hsa-mir-16", ""]
    assert table.loc["hsa-mir-16-2", "Neoplasms"].tolist() == ["", "Lung Neoplasms"]
    novel = small.predict(top=99, novel=True)
    assert set(zip(novel["mirna"], novel["disease"], strict=True)) == set(table.index[(table == "").all(axis=1)])


def test_names_without_associations_get_marked_predictions(small):
    assert set(small.predict(top=99)["unstudied"]) == {""}
    assert small.predict(mirna="mir-29b")["unstudied"].tolist() == ["mirna"] * 4
    assert small.predict(disease="Respiratory Tract Diseases", write=True)["unstudied"].tolist() == ["disease"] * 5
    assert values(small, "MATCH ()-[p:PREDICTED_ASSOCIATED_WITH]->() RETURN DISTINCT p.unstudied") == [["disease"]]
    both = small.predict(pairs=[("mir-29b", "Respiratory Tract Diseases"), ("mir-21", "Asthma")])
    assert both["unstudied"].tolist() == ["mirna disease", ""]
    assert both["score"][1] == pytest.approx(small.predict(pairs=[("mir-21", "Asthma")])["score"][0], abs=2e-4)


def test_lift_ranks_and_an_unclear_direction_is_not_written(complete):
    complete.train("weighttdaign", {"max_sweeps": 2})
    complete.train(settings={"members": 1})
    table = complete.predict(top=999, write=True)
    assert table["lift"].nlargest(5).tolist() == complete.predict(top=5, by="lift")["lift"].tolist()
    assert set(table["direction"]) == {"up", "down", "unclear"}
    assert ((abs(table["p_up"] - 0.5) < 0.14999) == (table["direction"] == "unclear")).all()
    signed = "MATCH (m)-[p:PREDICTED_UPREGULATED_IN|PREDICTED_DOWNREGULATED_IN]->(d) RETURN m.name, d.name"
    called = table[table["direction"] != "unclear"]
    assert sorted(values(complete, signed)) == sorted(called[["mirna", "disease"]].to_numpy().tolist())


def test_the_reports_alone_make_the_same_data_and_give_hints(graph, tmp_path):
    sentences = ["It is Up-regulated.", "A tumour suppressor.", "It is elevated and inhibits growth."]
    rows = [("target gene", "hsa-mir-9", "Gout", 200 + at, text) for at, text in enumerate(sentences)]
    graph.ingest("hmdd", write_table(tmp_path / "hmdd", ROWS + rows))
    data = graph.dataset()
    again = data.until(999)
    assert all(np.array_equal(getattr(data, name), getattr(again, name)) for name in ("known", "signs", "typed"))
    assert data.reports["hint"][data.reports["pmid"] >= 200].tolist() == [1, -1, 0]
    assert data.signs[*data.indices([("hsa-mir-9", "Gout")])[0]] == 0
