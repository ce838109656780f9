import pytest

from mirgraph import MirgraphError
from mirgraph.graphdb import journal
from tests.samples import snapshot, values, write_table

PREDICTED = """MATCH (m)-[p]->(d) WHERE type(p) STARTS WITH 'PREDICTED' AND p.run = $run
               RETURN m.name AS mirna, d.name AS disease, type(p) AS kind, p.model AS model, p.score AS score"""


@pytest.fixture
def trained(loaded):
    loaded.train("weighttdaign", {"max_sweeps": 10})
    loaded.train("sgnnmd", {"epochs": 2})
    return loaded


def run_of(graph, model):
    return graph.runs().set_index("model")["id"][model]


def test_the_top_pairs_are_the_best_that_are_not_known(trained):
    data = trained.dataset()
    pairs = [(mirna, disease) for mirna in data.mirnas for disease in data.diseases]
    everything = trained.predict(pairs=pairs)
    assert everything["known"].tolist() == data.known.ravel().tolist()
    new = everything[~everything["known"]].sort_values("score", ascending=False)
    assert trained.predict(top=30)["score"].tolist() == new["score"][:30].tolist()
    each = trained.predict(top=3, per_disease=True)
    assert (
        each.groupby("disease")["score"]
        .agg(list)
        .equals(new.groupby("disease").head(3).groupby("disease")["score"].agg(list))
    )
    assert len(trained.predict(top=10**6, per_disease=True)) == len(new)
    assert each.drop(columns=["p_type", "lift"]).notna().all(axis=None)


def test_a_model_leaves_empty_what_it_does_not_answer(trained):
    for model, unanswered in (("sgnnmd", ["type"]), ("weighttdaign", ["direction", "p_up"])):
        table = trained.predict(model=model)
        assert list(table.columns[table.isna().all()]) == [*unanswered, "p_type", "lift"]


def test_names_resolve_and_pairs_keep_their_rows(trained):
    disease = "Fictitious Gloam Blight 1"
    assert set(trained.predict(disease="blight 1, imaginary gloam")["disease"]) == {disease}
    assert set(trained.predict(mirna="DEMO-miR-1i-5p", top=99)["mirna"]) == {"demo-mir-1i-1", "demo-mir-1i-2"}
    table = trained.predict(pairs=[("demo-mir-1a", "nonsense"), ("demo-mir-1a", disease), ("demo-mir-1i", disease)] * 2)
    assert table["score"].notna().tolist() == [False, True, False] * 2
    assert "could be: demo-mir-1i-1; demo-mir-1i-2" in table["note"][2]


def test_a_pair_that_is_known_for_a_sibling_is_marked(graph, tmp_path):
    graph.ingest("hmdd", write_table(tmp_path / "file"))
    graph.train("weighttdaign")
    table = graph.predict(disease="Asthma", write=True)
    marks = {"hsa-mir-16": "hsa-mir-16-1", "hsa-mir-16-2": "hsa-mir-16-1", "hsa-mir-21": ""}
    assert dict(zip(table["mirna"], table["known_as"], strict=True)) == marks
    assert graph.query("predictions", {"disease": "Asthma"})["known_as"].count() == 2


def test_data_without_types_or_directions_still_gets_scores(graph, tmp_path, caplog):
    rows = [(row + 1, f"hsa-mir-{row % 7}", f"Disease {row % 5}", 1, "A.") for row in range(20)]
    write_table(tmp_path / "hmdd_v2.txt", rows[1:], rows[0])
    assert graph.build(tmp_path)[["model", "written"]].to_numpy().tolist() == [["ensemble", 15], ["weighttdaign", 15]]
    assert "Skipped: SGNNMD" in caplog.text
    table = graph.predict()
    assert table["score"].nunique() > 1
    assert table[["direction", "type"]].isna().all(axis=None)


def test_write_back_stores_what_was_shown_and_feeds_nothing(trained):
    before, run = trained.dataset().fingerprint(), run_of(trained, "sgnnmd")
    shown = trained.predict(model="sgnnmd", top=2, write=True)
    stored = trained.query(PREDICTED, {"run": run})
    links = stored[stored["kind"] == "PREDICTED_ASSOCIATED_WITH"]
    assert sorted(links[["mirna", "disease", "score"]].to_numpy().tolist()) == sorted(
        shown[["mirna", "disease", "score"]].to_numpy().tolist()
    )
    signed = shown.assign(kind="PREDICTED_" + shown["direction"].str.upper() + "REGULATED_IN")
    assert len(stored.merge(signed, on=["mirna", "disease", "kind"])) == len(shown) == len(stored) / 2
    assert set(stored["model"]) == {"sgnnmd"}

    once = snapshot(trained)
    trained.predict(model="sgnnmd", top=2, write=True)
    trained.predict(pairs=trained.query("associations"), write=True)
    assert snapshot(trained) == once
    assert trained.dataset().fingerprint() == before


def test_a_failed_write_back_writes_nothing(trained, monkeypatch):
    before, run = snapshot(trained), journal._run

    def fail_midway(transaction, batch):
        run(transaction, batch[:1])
        transaction.run("RETURN 1 / 0").consume()

    monkeypatch.setattr(journal, "_run", fail_midway)
    with pytest.raises(MirgraphError, match="by zero"):
        trained.predict(write=True)
    assert snapshot(trained) == before


def test_dropping_a_run_leaves_the_graph_as_it_was_before_training(loaded):
    loaded.train("weighttdaign", {"max_sweeps": 5})
    loaded.predict(write=True)
    before = snapshot(loaded)
    (run,) = loaded.train("weighttdaign", {"max_sweeps": 5}, seed=1)["run"]
    loaded.predict(write=True)
    assert values(loaded, PREDICTED, run=run)
    loaded.drop_run(run)
    assert snapshot(loaded) == before
    assert not (loaded.workspace.path / "runs" / run).exists()


def test_new_data_marks_runs_and_its_pairs_are_no_longer_offered(trained, tmp_path, caplog):
    mirna, disease = trained.predict().iloc[0][["mirna", "disease"]]
    assert not trained.runs()["stale"].any()
    rows = [("other", 5, mirna, disease, "A."), ("other", 5, "demo-mir-0", disease, "A.")]
    trained.ingest("hmdd", write_table(tmp_path / "v4", rows, ("code", "PMID", "miRNA", "disease", "description")))
    assert trained.runs()["stale"].all()
    assert mirna not in set(trained.predict(disease=disease, top=99)["mirna"])
    assert "data has changed" in caplog.text
    with pytest.raises(MirgraphError, match="after the model was trained"):
        trained.predict(mirna="demo-mir-0")


def test_a_merged_disease_goes_with_the_last_run_that_predicted_for_it(graph, generated):
    graph.ingest("hmdd", generated / "alldata.txt")
    (run,) = graph.train("weighttdaign", {"max_sweeps": 5})["run"]
    graph.predict(write=True)
    graph.ingest("mesh", generated / "desc2000.gz")
    synonyms = "MATCH (d:Disease) WHERE d.name STARTS WITH 'Imaginary' RETURN DISTINCT d.retired"
    assert values(graph, synonyms) == [[True]]
    assert graph.predict()["disease"].str.startswith("Fictitious").all()
    graph.drop_run(run)
    assert values(graph, synonyms) == []


def test_wider_subgraphs_are_scored_on_demand(loaded):
    (run,) = loaded.train("sgnnmd", {"epochs": 1, "hops": 2, "max_nodes_per_hop": 5})["run"]
    assert loaded.runs()["settings"][0]["hops"] == 2
    assert not (loaded.workspace.path / "runs" / run / "answers.npz").exists()
    assert loaded.predict(top=3)["p_up"].between(0, 1).tolist() == [True] * 3
