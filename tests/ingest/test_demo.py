from mirgraph.demo import generate
from mirgraph.ingest.hmdd import read_hmdd


def test_the_seed_decides_every_byte(tmp_path):
    for name, seed in (("a", 3), ("b", 3), ("c", 4)):
        generate(tmp_path / name, seed=seed)
    a, b, c = ([path.read_bytes() for path in sorted((tmp_path / name).iterdir())] for name in "abc")
    assert a == b != c


def test_every_name_is_plainly_fictitious(generated):
    reading = read_hmdd(generated / "alldata.txt")
    assert reading.kept == 600
    assert all(row.mirna_name.startswith("demo-") for row in reading.records)
    assert {row.disease_name.split()[0] for row in reading.records} == {"Fictitious", "Imaginary"}
