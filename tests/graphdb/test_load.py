from itertools import permutations

import pytest

from mirgraph import Mirgraph, MirgraphError
from mirgraph.graphdb import journal
from mirgraph.ingest.sources import PUBLISHED, find_files
from tests.samples import DESCRIPTORS, ROWS, snapshot, values, write_mesh, write_table

V4_HEADER = ("code", "PMID", "miRNA", "disease", "description")
V4_ROWS = [
    ("tissue_expression_up", 101, "hsa-mir-21", "lung cancer", "Again."),
    ("exosome", 9, "mir-5", "Asthma", "A."),
]


@pytest.fixture
def files(tmp_path):
    return [
        ("hmdd", write_table(tmp_path / "v3.txt")),
        ("mesh", write_mesh(tmp_path / "desc2024.xml")),
        ("hmdd", write_table(tmp_path / "v4.txt", V4_ROWS, V4_HEADER)),
    ]


def test_rows_become_evidence_and_links_are_derived(graph, files):
    for source, path in files:
        graph.ingest(source, path)
    assert values(graph, "associations") == [
        ["hsa-mir-16", "Lung Neoplasms", ["tissue"], 1],
        ["hsa-mir-16-1", "Asthma", ["tissue"], 2],
        ["hsa-mir-16-2", "Unheard-Of Malady", ["other"], 1],
        ["hsa-mir-21", "Lung Neoplasms", ["circulation", "target", "tissue"], 2],
        ["hsa-mir-5", "Asthma", ["exosome"], 1],
    ]
    assert values(graph, "signed_edges") == [["hsa-mir-16", "Lung Neoplasms", -1], ["hsa-mir-21", "Lung Neoplasms", 1]]
    conflict = "MATCH (:MiRNA {name: 'hsa-mir-16-1'})-[r {conflicting: true}]->() RETURN type(r) AS t ORDER BY t"
    assert values(graph, conflict) == [["DOWNREGULATED_IN"], ["UPREGULATED_IN"]]
    as_written = "MATCH (e:Evidence {pmid: 102}) RETURN e.code, e.mirna_name, e.disease_name, e.pmid, e.sentence"
    assert values(graph, as_written) == [list(ROWS[2])]
    assert values(graph, "MATCH (:MiRNA {name: 'hsa-mir-16-1'})-[:SIBLING_OF]-(s) RETURN s.name ORDER BY s.name") == [
        ["hsa-mir-16"],
        ["hsa-mir-16-2"],
    ]
    parents = "MATCH (:Disease {mesh_id: 'D2'})-[:IS_A]->(p) RETURN p.name ORDER BY p.name"
    assert values(graph, parents) == [["Neoplasms"], ["Respiratory Tract Diseases"]]
    assert values(graph, "unplaced")[0] == ["disease", "Unheard-Of Malady", "unplaced", 1]


def test_neither_order_nor_repetition_matters(graph, files):
    results = []
    for order in permutations(files):
        graph.query("MATCH (n) DETACH DELETE n", write=True)
        for source, path in order:
            graph.ingest(source, path)
        results.append(snapshot(graph))
    identities = values(graph, "MATCH (n)-[r]-() RETURN elementId(n), elementId(r) ORDER BY elementId(r), elementId(n)")
    for source, path in files:
        graph.ingest(source, path)
    assert all(result == snapshot(graph) for result in results)
    assert identities == values(
        graph, "MATCH (n)-[r]-() RETURN elementId(n), elementId(r) ORDER BY elementId(r), elementId(n)"
    )


def test_a_new_file_replaces_its_release_without_trace(graph, files, tmp_path):
    fewer, other_mesh = (
        write_table(tmp_path / "b.txt", ROWS[:2]),
        write_mesh(tmp_path / "desc2025.xml", DESCRIPTORS[:1]),
    )
    graph.ingest("hmdd", fewer)
    graph.ingest("mesh", other_mesh)
    expected = snapshot(graph)
    for source, path in [*files[:2], ("hmdd", fewer), ("mesh", other_mesh)]:
        graph.ingest(source, path)
    assert snapshot(graph) == expected


def test_what_users_add_survives_and_feeds_no_model(graph, files):
    graph.ingest(*files[0])
    before = graph.dataset().fingerprint()
    graph.query(
        """MATCH (m:MiRNA {name: 'hsa-mir-16'}), (synonym:Disease {name: 'Lung Cancer'}), (a:Disease {name: 'Asthma'})
           SET m.note = 'order primers', synonym.note = 'ask the clinic'
           CREATE (m)-[:UPREGULATED_IN {note: 'our qPCR'}]->(a), (m)-[:ASSOCIATED_WITH {note: 'ours'}]->(a),
                  (:Disease {name: 'Asthma', note: 'mine'}), (:Evidence {source: 'hmdd', note: 'mine too'})""",
        write=True,
    )
    notes = "CALL () { MATCH (x) RETURN x UNION MATCH ()-[x]->() RETURN x } RETURN x.note ORDER BY x.note"
    added = [row for row in values(graph, notes) if isinstance(row[0], str)]
    assert graph.dataset().fingerprint() == before
    for source, path in [*files, files[0]]:
        graph.ingest(source, path)
    assert [row for row in values(graph, notes) if isinstance(row[0], str)] == added
    assert len(added) == 6
    retired = "MATCH (d:Disease {retired: true}) RETURN d.name, d.replaced_by, d.note"
    assert values(graph, retired) == [["Lung Cancer", "Lung Neoplasms", "ask the clinic"]]
    assert "Lung Cancer" not in graph.dataset().diseases


@pytest.mark.parametrize("size", [journal.TRANSACTION_SIZE, 22])
def test_a_users_constraint_that_the_load_would_break_leaves_the_graph_as_it_was(graph, files, monkeypatch, size):
    monkeypatch.setattr(journal, "TRANSACTION_SIZE", size)
    graph.query("CREATE (:MiRNA {sibling_group: 'hsa-mir-21'})", write=True)
    graph.query("CREATE CONSTRAINT theirs FOR (m:MiRNA) REQUIRE m.sibling_group IS UNIQUE", write=True)
    try:
        with pytest.raises(MirgraphError, match="already exists"):
            graph.ingest(*files[0])
        assert values(graph, "MATCH (n) WHERE NOT n:Mirgraph RETURN n") == [[{"sibling_group": "hsa-mir-21"}]]
    finally:
        graph.query("DROP CONSTRAINT theirs", write=True)


def test_a_users_constraint_that_stops_a_load_halfway_can_be_dropped_and_the_load_ends(graph, files, monkeypatch):
    graph.ingest(*files[0])
    whole = snapshot(graph)
    graph.query("MATCH (n) DETACH DELETE n", write=True)
    monkeypatch.setattr(journal, "TRANSACTION_SIZE", 2)
    graph.query("CREATE (:Evidence {pmid: $pmid})", {"pmid": ROWS[0][3]}, write=True)
    graph.query("CREATE CONSTRAINT theirs FOR (e:Evidence) REQUIRE e.pmid IS UNIQUE", write=True)
    try:
        for work in (lambda: graph.ingest(*files[0]), graph.status):
            with pytest.raises(MirgraphError, match=r"halfway.*already exists.*query --write"):
                work()
        assert graph.start().browser_url
    finally:
        graph.query("DROP CONSTRAINT theirs", write=True)
    graph.query("MATCH (e:Evidence) WHERE e.mirgraph_id IS NULL DELETE e", write=True)
    assert snapshot(graph) == whole


def test_text_stays_text(graph, tmp_path):
    name = "x'}) DETACH DELETE n // `$a` \\"
    graph.ingest("hmdd", write_table(tmp_path / "file", [("other", "hsa-mir-1", name, 1, name)]))
    assert values(graph, "evidence", mirna="hsa-mir-1", disease=name) == [[1, "other", None, name]]


def test_generated_data_never_enters_a_real_workspace(generated, tmp_path):
    for source in PUBLISHED:
        with pytest.raises(MirgraphError, match="generated data"):
            Mirgraph(tmp_path).ingest(source, *find_files(source, generated))
    assert not list(tmp_path.iterdir())


def test_py2neo_can_read_the_graph(graph, files):
    import py2neo

    graph.ingest(*files[0])
    address = graph.start()
    theirs = py2neo.Graph(address.uri, auth=(address.username, address.password))
    mirna = theirs.nodes.match("MiRNA", name="hsa-mir-16").first()
    assert [link.end_node["name"] for link in theirs.match([mirna], "DOWNREGULATED_IN")] == ["Lung Neoplasms"]
