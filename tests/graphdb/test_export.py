import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from mirgraph import MirgraphError, cypher
from mirgraph.graphdb import export
from mirgraph.ml.formats import read_dataset
from mirgraph.ml.models.sgnnmd import SGNNMD
from mirgraph.ml.subgraphs import Extractor
from tests.ml.test_subgraphs import as_lists
from tests.samples import ROWS, write_table

CODES = {0: [], 1: ["tissue_up"], 2: ["tissue_down"], 3: ["tissue_up", "tissue_down"], 4: ["other"]}


@settings(max_examples=40)
@given(
    cells=arrays(int, (8, 7), elements=st.sampled_from([0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 4]), fill=st.nothing()),
    hidden=st.lists(st.integers(0, 999), max_size=6),
)
def test_cypher_and_memory_extract_the_same_subgraphs(graph, tmp_path, monkeypatch, cells, hidden):
    monkeypatch.setattr(export, "PAIRS_PER_QUERY", dict.fromkeys([1, 2, 3], 25))
    rows = [(code, f"mir-{i}", f"d{j}", 1, "A.") for (i, j), cell in np.ndenumerate(cells) for code in CODES[cell]]
    graph.ingest("hmdd", write_table(tmp_path / "file", [("other", "mir-0", "d0", 1, "A."), *rows]))
    data = graph.dataset()
    pairs = np.argwhere(np.ones_like(data.known))[::-1]
    held_out = pairs[np.array(hidden, dtype=int) % len(pairs)]
    for hops in (1, 2, 3):
        batches = export.read_subgraphs(graph.database, data, pairs, hops, held_out)
        assert [part for batch in batches for part in as_lists(batch)] == as_lists(
            Extractor(data.without(held_out).signs)(pairs, hops)
        )


def test_training_takes_its_subgraphs_from_cypher(loaded, generated):
    data = loaded.dataset()
    models = [SGNNMD({"epochs": 1}), SGNNMD({"epochs": 1})]
    models[0].fit(data)
    models[1].fit(data.without(np.empty((0, 2), dtype=int)))
    assert models[0].weights["link.output"] == pytest.approx(models[1].weights["link.output"], abs=1e-6)

    loaded.ingest("hmdd", write_table(generated.parent / "other.txt"))
    with pytest.raises(MirgraphError, match="graph changed"):
        models[0].fit(data)


def test_exports_load_into_pandas_and_pytorch_geometric(complete, tmp_path):
    from torch_geometric.loader import DataLoader

    data = complete.dataset()
    complete.export_subgraphs(tmp_path / "subgraphs.jsonl", hops=2)
    table = pd.read_json(tmp_path / "subgraphs.jsonl", lines=True)
    assert table[["mirna", "disease", "y"]].to_numpy().tolist() == complete.query("signed_edges").to_numpy().tolist()
    batch = next(iter(DataLoader(complete.subgraphs(hops=2), batch_size=len(table))))
    assert batch.validate()
    assert batch.is_undirected()
    assert batch.x.argmax(dim=1).tolist() == table["z"].sum()

    complete.export_similarity(tmp_path)
    for name, expected in complete.similarities().items():
        found = pd.read_csv(tmp_path / f"{name}.tsv", sep="\t", index_col=0)
        assert list(found.index) == list(found.columns) == list(expected.index)
        assert found.to_numpy() == pytest.approx(expected.to_numpy(), abs=1e-5)

    complete.export_dataset(tmp_path)
    assert len(pd.read_csv(tmp_path / "typed_triples.tsv", sep="\t")) == data.typed.sum() > 0
    assert read_dataset(tmp_path).fingerprint() == json.loads((tmp_path / "dataset.json").read_text())["fingerprint"]


def test_an_exported_name_cannot_run_in_a_spreadsheet_and_comes_back_whole(graph, tmp_path):
    rows = [("other", "mir-1", name, 1, "A.") for name in ("=1+1", "'=2", "NA")]
    graph.ingest("hmdd", write_table(tmp_path / "file", ROWS + rows))
    graph.export_dataset(tmp_path)
    assert "\t'=1+1\n" in (tmp_path / "associations.tsv").read_text()
    assert read_dataset(tmp_path).fingerprint() == graph.dataset().fingerprint()


@pytest.mark.parametrize(
    "name", sorted(str(path.relative_to(cypher.FOLDER))[:-7] for path in cypher.FOLDER.rglob("*.cypher"))
)
def test_every_query_is_commented_and_valid_as_it_stands(running, name):
    assert cypher.text(name).startswith("// ")
    with running.database.transaction(commit=False) as transaction:
        assert transaction.run(cypher.text(name), cypher.defaults(name)).consume().query_type
