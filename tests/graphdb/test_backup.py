import json
import zipfile

import pytest

from mirgraph import MirgraphError
from mirgraph.graphdb import journal
from tests.samples import emptied, snapshot, values

OWN = r"""
MATCH (mirna:MiRNA {name: 'demo-mir-1a'}), (marker:Mirgraph)
CREATE (note:Note:`odd ``label\u005Cu0060 x`)-[:`SAYS "SO"` {on: date('2020-02-29')}]->(mirna), (note)-[:SELF]->(note),
       (note)-[:SELF]->(note), (marker)-[:MINE]->(), ({alone: [1.5, 2.0]})
SET mirna.mine = '=1+1', marker:Mine, note = {
  zoned: datetime('2020-10-25T02:30:00.123456789+01:00[Europe/Berlin]'), offset: datetime('2020-01-01T00:00-03:30'),
  local: localdatetime('2020-01-01T10:00'), time: time('10:00+02:00'), clock: localtime('10:00:01'),
  span: [duration('P1M2DT3.5S')], place: point({latitude: 1, longitude: 2}), spot: point({x: 1, y: 2, z: 3}),
  bytes: $bytes, whole: 9007199254740993, real: 1.0, none: [], infinite: 1.0 / 0}
"""
TYPES = "MATCH (n:Note) UNWIND keys(n) AS key RETURN key, valueType(n[key]), toStringOrNull(n[key]) ORDER BY key"


@pytest.mark.parametrize("transaction_size", [journal.TRANSACTION_SIZE, 700])
def test_a_workspace_comes_back_whole(complete, cli, tmp_path, monkeypatch, transaction_size):
    complete.train("weighttdaign", {"max_sweeps": 2})
    predictions = complete.predict(write=True)
    complete.query(OWN, {"bytes": b"\x00\xff"}, write=True)
    complete.query("CREATE INDEX mine IF NOT EXISTS FOR (n:Note) ON n.whole", write=True)
    before = snapshot(complete), values(complete, TYPES)
    assert cli("db", "backup", tmp_path / "backup.zip").returncode == 0
    with zipfile.ZipFile(tmp_path / "backup.zip") as archive:
        assert not any(complete.start().password.encode() in archive.read(name) for name in archive.namelist())
    assert "not empty" in cli("db", "restore", tmp_path / "backup.zip").stderr

    emptied(complete).query("DROP INDEX mine", write=True)
    monkeypatch.setattr(journal, "TRANSACTION_SIZE", transaction_size)
    complete.restore(tmp_path / "backup.zip")
    assert (snapshot(complete), values(complete, TYPES)) == before
    assert complete.predict(per_disease=True).equals(predictions)
    complete.query("DROP INDEX mine", write=True)


def test_a_bad_backup_restores_nothing_and_no_other_file_is_overwritten(loaded, tmp_path):
    loaded.backup(tmp_path / "good")
    with zipfile.ZipFile(tmp_path / "good") as archive:
        manifest, graph = json.loads(archive.read("backup.json")), archive.read("graph.jsonl")
    for name, changes, text in (("newer", {"format": 2}, graph), ("broken", {}, graph + b"[")):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("backup.json", json.dumps(manifest | changes))
            archive.writestr("graph.jsonl", text)
    (tmp_path / "cut").write_bytes((tmp_path / "good").read_bytes()[:-200])
    emptied(loaded)
    for name, text in (("newer", "Upgrade"), ("broken", "damaged"), ("cut", "damaged"), ("missing", "missing")):
        with pytest.raises(MirgraphError, match=text):
            loaded.restore(tmp_path / name)
        assert values(loaded, "MATCH (n) WHERE NOT n:Mirgraph RETURN count(n)") == [[0]]
    with pytest.raises(MirgraphError, match="left alone"):
        loaded.backup(tmp_path / "cut")
