import json

import networkx
import pytest

from mirgraph import MirgraphError
from tests.questions.conftest import DISEASE, NARROWER
from tests.samples import NASTY, values


def test_a_disease_rolls_up_its_narrower_ones_and_counts_each_paper_once(built):
    table = built.show("imaginary gloam diseases", top=5)
    known = table[table["status"] == "known"].set_index("mirna")
    columns = ["direction", "up", "down", "papers", "types", "under"]
    assert known.loc["demo-mir-901", columns].tolist() == [
        "up",
        1,
        0,
        2,
        "target 1, tissue 1",
        f"{NARROWER}; {DISEASE}",
    ]
    assert known.loc["demo-mir-902", columns[:4]].tolist() == ["conflicting", 1, 2, 3]
    assert known["pubmed"]["demo-mir-901"] == "https://pubmed.ncbi.nlm.nih.gov/?term=12,11"
    assert table["status"].tolist() == ["known"] * len(known) + ["predicted"] * 5
    assert table["mirna"].is_unique
    assert table["score"].notna().equals(table["papers"].isna())


def test_a_mirna_and_a_gene(built):
    known = built.show("DEMO-miR-1i-5p").query("status == 'known'")
    reported = "MATCH (m)-[:ASSOCIATED_WITH]->(d) WHERE m.name STARTS WITH 'demo-mir-1i' RETURN DISTINCT d.name"
    assert sorted(known["disease"]) == sorted(name for (name,) in values(built, reported))
    regulators = "MATCH (m)-[:TARGETS]->(:Gene {symbol: 'DEMO1'}) RETURN m.name"
    assert sorted(built.show("demo1")["mirna"]) == sorted(name for (name,) in values(built, regulators)) != []
    with pytest.raises(MirgraphError, match=f"Did you mean: {DISEASE}"):
        built.show("Fictitious Gloom Diseases")


def test_answers_fit_80_columns_and_pipes_get_only_data(built, cli, tmp_path):
    (tmp_path / "list").write_text("demo-miR-1a-5p\ndemo-mir-901\nnonsense\n")
    for arguments in (
        ("show", DISEASE),
        ("show", "demo-mir-1a"),
        ("show", "DEMO1"),
        ("explain", "demo-mir-1a", NARROWER),
        ("annotate", tmp_path / "list", "--disease", DISEASE),
        ("annotate", tmp_path / "list"),
        ("enrich", "demo-mir-1a"),
        ("predict",),
        ("status",),
    ):
        result = cli(*arguments)
        assert result.returncode == 0, result.stderr
        assert 20 < max(map(len, result.stdout.splitlines())) <= 80
        assert "\x1b" not in result.stdout + result.stderr
    assert json.loads(cli("show", DISEASE, "--format", "json").stdout)[-1]["papers"] is None


def test_hetero_data_is_the_curated_graph(built):
    data = built.hetero_data()
    assert data.validate()
    counts = dict(values(built, "MATCH ()-[r]->() WHERE NOT type(r) STARTS WITH 'PRED' RETURN type(r), count(*)"))
    assert {kind: edges.num_edges for (_, kind, _), edges in data.edge_items() if edges.num_edges} == counts
    links = data["MiRNA", "ASSOCIATED_WITH", "Disease"]
    rows = [
        [data["MiRNA"].name[mirna], data["Disease"].name[disease], papers]
        for mirna, disease, papers in zip(*links.edge_index.tolist(), links.papers.tolist(), strict=True)
    ]
    assert sorted(rows) == sorted(built.query("associations").drop(columns="types").to_numpy().tolist())
    gene, other = (data["Gene"].name[at] for at in data["INTERACTS_WITH"].edge_index[:, 0])
    edge = "MATCH ({symbol: $gene})-[r:INTERACTS_WITH]->({symbol: $other}) RETURN r.lls"
    assert values(built, edge, gene=gene, other=other) == [[pytest.approx(data["INTERACTS_WITH"].lls[0].item())]]


def test_graphml_has_the_neighbourhood_and_keeps_text(built, tmp_path):
    built.export_graphml("demo-mir-1a", tmp_path / "mirna.graphml")
    graph = networkx.read_graphml(tmp_path / "mirna.graphml")
    kinds = {(edge["interaction"], edge["predicted"]) for *_, edge in graph.edges(data=True)}
    assert kinds >= {("ASSOCIATED_WITH", False), ("TARGETS", False), ("PREDICTED_ASSOCIATED_WITH", True)}
    built.export_graphml(NASTY, tmp_path / "disease.graphml", kind="disease")
    assert NASTY in dict(networkx.read_graphml(tmp_path / "disease.graphml").nodes(data="name")).values()
