"""All sources together: how they join, and that each can come, go and be replaced in any order."""

import random

import numpy as np
import pytest

from mirgraph import MirgraphError
from mirgraph.demo import generate
from mirgraph.graphdb import journal
from mirgraph.lookup import Lookup
from tests.samples import ROWS, TARGET_HEADER, TARGET_ROWS, snapshot, values, write_mesh, write_mirbase, write_table


@pytest.fixture
def sources(tmp_path):
    genes = [
        (9606, 5728, "PTEN", "MMAC1", "a", "x"),
        (9606, 7157, "TP53", "P53|BOTH", "b", "x"),
        (9606, 9, "NAT1", "BOTH", "c", "x"),
    ]
    own = [("miR-21*", "lung cancer", "up", 101), ("miR-29a/b", "Carcinoma, Lung", "", ""), ("mir-104", "LC", "up", 7)]
    causality = [("target gene", "hsa-mir-21", "Lung Cancer", "x", 101, "yes")]
    return {
        "hmdd": [write_table(tmp_path / "v3.txt")],
        "mesh": [write_mesh(tmp_path / "desc2024.xml")],
        "mirbase": write_mirbase(tmp_path),
        "mirtarbase": [write_table(tmp_path / "targets", TARGET_ROWS, TARGET_HEADER)],
        "humannet": [write_table(tmp_path / "network", [(596, 5728, 2.0), (1, 2, 4.0)], (1, 596, 1.0))],
        "genes": [
            write_table(
                tmp_path / "genes", genes, ("#tax_id", "GeneID", "Symbol", "Synonyms", "description", "type_of_gene")
            )
        ],
        "pathways": [write_table(tmp_path / "a.gmt", [], ("Death", "P1", "P53", "BCL2", "PTEN", "BOTH"))],
        "mircancer": [
            write_table(
                tmp_path / "cancer",
                [("mir-21", "lung cancer", "up", "T.")],
                ("mirId", "Cancer", "Profile", "PubMed Article"),
            )
        ],
        "table": [write_table(tmp_path / "own.tsv", own, ("mirna", "disease", "direction", "pmid"))],
        "mapping": [write_table(tmp_path / "mapping", [("LC", "D2")], ("name", "mesh"))],
        "hmdd causality": [
            write_table(
                tmp_path / "causality", causality, ("category", "mir", "disease", "mesh_name", "pmid", "causality")
            )
        ],
    }


def load(graph, sources, names=None):
    for name in names or sources:
        graph.ingest(name.split()[0], *sources[name])


def test_the_sources_join(graph, sources):
    load(graph, sources)
    lung = "(:MiRNA {name: 'hsa-mir-21'})-[r]->(:Disease {mesh_id: 'D2'})"
    assert values(graph, f"MATCH {lung} RETURN type(r) AS t, r.papers, coalesce(r.causal, false) ORDER BY t") == [
        ["ASSOCIATED_WITH", 3, True],
        ["UPREGULATED_IN", 3, False],
    ]
    narrower = "MATCH (m)-[:ASSOCIATED_WITH]->(d {placement: 'narrower'})-[:IS_A]->(p) RETURN m.name, d.methods, p.name"
    assert sorted(values(graph, narrower)) == [
        [f"hsa-mir-29{x}", ["contains its name"], "Lung Neoplasms"] for x in "ab"
    ]
    assert graph.dataset().tree["Carcinoma, Lung"] == ["C04.100.carcinoma lung", "C08.200.carcinoma lung"]
    assert values(graph, "MATCH (m:MiRNA {name: 'hsa-mir-16'}) RETURN m.accessions") == [[["MI2", "MI3"]]]
    assert values(graph, "MATCH (m)-[t:TARGETS]->(g) RETURN m.name, g.symbol, t.pmids ORDER BY m.name") == [
        ["hsa-miR-16-5p", "BCL2", [13]],
        ["hsa-miR-21-3p", "BCL2", [13]],
        ["hsa-miR-21-5p", "PTEN", [11, 12]],
    ]
    assert values(graph, "MATCH (g)-[:IN_PATHWAY]->() RETURN g.symbol ORDER BY g.symbol") == [
        ["BCL2"],
        ["PTEN"],
        ["TP53"],
    ]
    assert [row[:2] for row in values(graph, "unplaced")] == [["disease", "Unheard-Of Malady"], ["symbol", "BOTH"]]
    assert len(graph.status()) == len(sources)

    similarities = graph.similarities()
    # miR-16 targets BCL2; miR-21 targets BCL2 and PTEN, which match by 2.0 of the network's strongest 4.0.
    assert similarities["mirna_genes"]["hsa-mir-16"]["hsa-mir-21"] == pytest.approx((1 + 1 + 0.5) / 3)
    assert similarities["mirna_sequence"]["hsa-mir-16"]["hsa-mir-16-1"] == 1


def test_commands_resolve_names_as_ingest_does(graph, sources):
    load(graph, sources)
    lookup = Lookup(graph.database)
    assert lookup.mirnas("miR-16-5p") == ["hsa-mir-16", "hsa-mir-16-1", "hsa-mir-16-2"]
    assert lookup.pair(("MIMAT2", "lc")) == ("hsa-mir-21", "Lung Neoplasms")
    assert lookup.disease("pulmonary carcinomas") == "Carcinoma, Lung"
    for resolve, name, message in [
        (lookup.mirna, "mir-102", "could be: hsa-mir-29a; hsa-mir-29b"),
        (lookup.mirna, "miR-21/16", "could be"),
        (lookup.mirna, "mmu-mir-21", "No miRNA"),
        (lookup.disease, "severe asthma", "Did you mean: Asthma"),
    ]:
        with pytest.raises(MirgraphError, match=message):
            resolve(name)


def test_the_order_of_sources_does_not_matter(graph, sources):
    results = []
    for seed in range(4):
        graph.query("MATCH (n) DETACH DELETE n", write=True)
        load(graph, sources, random.Random(seed).sample(list(sources), len(sources)))
        results.append(snapshot(graph))
    load(graph, sources)
    assert all(result == snapshot(graph) for result in results)


@pytest.mark.parametrize(
    "name", ["mesh", "mirbase", "mirtarbase", "humannet", "genes", "pathways", "mircancer", "table", "mapping"]
)
def test_a_removed_source_leaves_no_trace(graph, sources, name):
    load(graph, sources, [other for other in sources if other != name])
    without = snapshot(graph)
    load(graph, sources, [name])
    assert snapshot(graph) != without
    graph.remove(name)
    assert snapshot(graph) == without


def test_removing_needs_a_release_where_there_are_several(graph, sources):
    load(graph, sources, ["hmdd", "hmdd causality"])
    for arguments, message in [
        (["hmdd"], "v3.2, v3.2-causality"),
        (["hmdd", "v9"], "Choose from"),
        (["mesh"], "not loaded"),
    ]:
        with pytest.raises(MirgraphError, match=message):
            graph.remove(*arguments)
    graph.remove("hmdd", "v3.2-causality")
    assert values(graph, "MATCH (e:Evidence) RETURN count(e)") == [[len(ROWS)]]


def test_a_mapping_to_nothing_is_refused(graph, sources, tmp_path):
    load(graph, sources, ["mesh"])
    with pytest.raises(MirgraphError, match="not one MeSH disease"):
        graph.ingest("mapping", write_table(tmp_path / "wrong", [("LC", "D999")], ("name", "mesh")))
    assert len(graph.status()) == 1


def test_a_mirbase_release_that_renames_keeps_nodes_and_targets(graph, sources):
    load(graph, sources, ["mirbase", "mirtarbase"])
    graph.query("MATCH (m:MatureMiRNA {accession: 'MIMAT4'}) SET m.note = 'mine'", write=True)
    before, matures = values(graph, "targets"), sources["mirbase"][1]
    matures.write_text(matures.read_text().replace("miR-29a", "miR-29a-3p"))
    graph.ingest("mirbase", *sources["mirbase"][:3])
    assert values(graph, "MATCH (m {note: 'mine'}) RETURN m.name, m.retired IS NULL") == [["hsa-miR-29a-3p", True]]
    assert values(graph, "targets") == before


def test_a_network_is_replaced_in_batches_around_the_users_own_edges(graph, tmp_path, monkeypatch):
    monkeypatch.setattr(journal, "TRANSACTION_SIZE", 200)
    edges = "MATCH (a)-[r:INTERACTS_WITH {mirgraph: true}]->(b) RETURN a.entrez_id, b.entrez_id, r.lls"
    for seed in (0, 1):
        generate(tmp_path, genes=50, edges=600, seed=seed)
        graph.ingest("humannet", tmp_path / "HumanNet-demo.tsv")
        expected = np.loadtxt(tmp_path / "HumanNet-demo.tsv")
        assert sorted(values(graph, edges)) == sorted([*sorted(row[:2]), row[2]] for row in expected.tolist())
        graph.query(
            "MATCH (a)-[:INTERACTS_WITH]->(b) WITH * LIMIT 5 CREATE (a)-[:INTERACTS_WITH {mine: true}]->(b)", write=True
        )
    graph.remove("humannet")
    assert values(graph, "MATCH ()-[r]->() RETURN r.mine, count(r)") == [[True, 10]]


def test_models_use_the_molecular_views_and_say_when_they_lack_them(complete, caplog):
    caplog.set_level("INFO")
    quick = {"weighttdaign": {"max_sweeps": 3}, "sgnnmd": {"epochs": 1}}

    def scores():
        for model, settings in quick.items():
            complete.train(model, settings)
        return [complete.predict(model=model)["score"].tolist() for model in quick]

    with_views = scores()
    assert "lacks" not in caplog.text
    complete.remove("humannet")
    assert complete.runs()["stale"].all()
    complete.remove("mirbase")
    assert all(one != other for one, other in zip(with_views, scores(), strict=True))
    assert "needs mirbase" in caplog.text
    assert "needs mirtarbase and humannet" in caplog.text
