"""What an earlier release stored still opens whole. The samples are of generated data."""

from pathlib import Path

import pandas as pd
import pytest

STORED = Path(__file__).parent.parent / "stored"


@pytest.mark.parametrize("backup", sorted(STORED.glob("*.zip")), ids=lambda path: path.stem)
def test_its_graph_and_runs_answer_as_they_did(graph, backup):
    graph.restore(backup)
    then = pd.read_csv(STORED / f"{backup.stem}-predictions.csv", keep_default_na=False)
    for device in (None, "cpu"):
        pd.testing.assert_frame_equal(
            graph.predict(top=5, device=device)[then.columns], then, atol=2e-4, rtol=1e-4, check_dtype=False
        )
    assert graph.runs()["written"].all() and not graph.runs()["stale"].any()
    graph.train(settings={"members": 1})
    assert graph.predict(top=5)["lift"].notna().all()
