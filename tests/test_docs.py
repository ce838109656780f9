"""The docs' Python examples run, and their links lead somewhere."""

import re
from pathlib import Path

import pytest

from mirgraph import Mirgraph
from tests.samples import planted_dataset, write_mesh, write_table

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_python_examples_run(graph, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MIRGRAPH_WORKSPACE", str(graph.workspace.path))
    write_table(tmp_path / "alldata.txt")
    write_mesh(tmp_path / "desc2024.xml")
    graph.build(tmp_path)
    graph.export_subgraphs("subgraphs.jsonl")
    graph.export_similarity("similarity")
    monkeypatch.setattr(Mirgraph, "dataset", lambda self, name, **_: planted_dataset())  # In place of a download.
    results = {}
    for page in PAGES:
        for example in re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL):
            exec(example, results)
    assert set(results["candidates"]["disease"]) == {"Lung Neoplasms"}
    assert results["marked"]["verdict"].tolist() == ["agrees", "contradicts", "unresolved"]
    assert set(results["reasons"]["question"]) == {"score", "direction"}
    assert results["whole"].validate()
    assert results["figures"]["model"][0] == "Neighbours"
    assert results["figures"]["auc"][0] > 0.6
    assert results["scores"].keys() == {"link", "direction"}
    assert [subgraph.validate() for subgraph in results["graphs"]] == [True, True]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.+)$", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
