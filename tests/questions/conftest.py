"""One graph and one trained ensemble for a whole module's questions."""

import pytest

from mirgraph import ingestion
from mirgraph.demo import generate
from tests.samples import NASTY, emptied, write_table

DISEASE = "Fictitious Gloam Diseases"
NARROWER = "Fictitious Gloam Blight 1"
OWN = [
    ("tissue_expression_up", "demo-mir-901", DISEASE, 11, "Up."),
    ("tissue_expression_up", "demo-mir-901", NARROWER, 11, "Up, in the same paper."),
    ("target gene", "demo-mir-901", NARROWER, 12, "It binds."),
    ("tissue_expression_up", "demo-mir-902", DISEASE, 13, "Up."),
    ("circulation_biomarker_diagnosis_down", "demo-mir-902", NARROWER, 14, "Down."),
    ("other", "demo-mir-903", DISEASE, 15, NASTY),
    ("other", "demo-mir-904", NASTY, 16, NASTY),
    ("tissue_expression_up", f"probe {NASTY}", NASTY, 17, NASTY),
    ("tissue_expression_down", "demo-mir-902", DISEASE, 18, "Down."),
]


@pytest.fixture(scope="package")
def built(running, tmp_path_factory):
    folder = tmp_path_factory.mktemp("questions")
    generate(folder)
    write_table(folder / "own.tsv", OWN)
    emptied(running)
    readings = ingestion.read_all(running.workspace, folder)
    ingestion.ingest(running.database, readings + ingestion.read("table", [folder / "own.tsv"], running.workspace))
    running.train(settings={"members": 1})
    running.predict(write=True)
    return running
