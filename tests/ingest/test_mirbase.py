import pytest
from hypothesis import given
from hypothesis import strategies as st

from mirgraph.errors import InputError
from mirgraph.ingest.mirbase import read_mirbase
from mirgraph.ingest.mirna_names import MirnaNames, several, spelling
from mirgraph.ingest.records import Mature, Precursor
from mirgraph.ingest.sources import find_files
from tests.samples import write_mirbase


def names_of(reading):
    return MirnaNames(*([row for row in reading.records if isinstance(row, kind)] for kind in (Precursor, Mature)))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return write_mirbase(tmp_path_factory.mktemp("mirbase"))


def test_the_files_are_told_apart_by_content_and_joined_on_accessions(files):
    reading = read_mirbase(files[::-1])
    found = {row.name: row for row in reading.records}
    assert (reading.release, reading.set_aside.keys()) == ("22", {"not human"})
    assert found["hsa-mir-16-2"].matures == found["hsa-mir-16-1"].matures == ["MIMAT3"]
    assert (found["hsa-mir-16-1"].family, found["hsa-mir-21"].family) == ("mir-15", None)
    assert [found[f"hsa-mir-{name}"].cluster for name in ("16-1", "21", "16-2")] == ["hsa-mir-21", "hsa-mir-21", None]
    assert found["hsa-mir-29a"].matures == ["MIMAT4"], "it is not in the GFF file"
    assert found["hsa-mir-720"].withdrawn


def test_the_fasta_files_alone_give_the_same_mature_forms(files):
    whole, alone = (read_mirbase(given).records for given in (files, files[:2]))
    assert [row.matures for row in alone[:5]] == [row.matures for row in whole if getattr(row, "matures", None)]


@pytest.mark.parametrize(
    ("name", "node", "loci", "method"),
    [
        *((name, "hsa-mir-21", 1, "precursor") for name in ("hsa-mir-21", "miR-21", "MIR21", "mi1", "microRNA 21")),
        *((name, "hsa-mir-21", 1, "mature") for name in ("miR-21-5p", "MIMAT1", "hsa\u2011miR\u201321\u20113P")),
        ("miR-21*", "hsa-mir-21", 1, "old mature name"),
        ("hsa-mir-104", "hsa-mir-21", 1, "old name"),
        ("hsa-mir-16", "hsa-mir-16", 2, "loci"),
        ("hsa-miR-16-5p", "hsa-mir-16", 2, "mature"),
        ("MIR16-2", "hsa-mir-16-2", 1, "precursor"),
        ("hsa-mir-29", "hsa-mir-29", 2, "same number"),
        ("hsa-mir-102", "hsa-mir-102", 2, "ambiguous"),
        ("hsa-mir-720", "hsa-mir-720", 1, "withdrawn"),
        ("mmu-miR-21-5p", "mmu-mir-21", 0, "unplaced"),
        ("MIMAT9", "mimat9", 0, "unplaced"),
        ("C19MC cluster", "c19mc cluster", 0, "unplaced"),
    ],
)
def test_names(files, name, node, loci, method):
    found = names_of(read_mirbase(files)).place(name)
    assert (found.node, len(found.loci), found.method) == (node, loci, method)


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("hsa-miR-192-5p/215-5p", ["hsa-mir-192-5p", "hsa-mir-215-5p"]),
        ("hsa-miR-27a-3p, hsa-miR-27b-3p", ["hsa-mir-27a-3p", "hsa-mir-27b-3p"]),
        ("miR-15a/b", ["hsa-mir-15a", "hsa-mir-15b"]),
        ("miR-21-5p/3p", ["hsa-mir-21-5p", "hsa-mir-21-3p"]),
        ("mmu-miR-221/miR-222", ["mmu-mir-221", "mmu-mir-222"]),
        ("MIRLET7A1", ["hsa-let-7a-1"]),
        ("miR-21/PTEN axis", ["mir-21/pten axis"]),
    ],
)
def test_cells_with_several_names(cell, names):
    assert several(cell) == names


@given(
    st.sampled_from(["mmu", "rno", "ebv", "hsv1"]),
    st.from_regex(r"(mir|miR|let)-\d{1,3}[a-c]?(-[12])?(-[35]p|\*)?", fullmatch=True),
)
def test_another_species_is_never_taken_for_human(files, species, name):
    found = names_of(read_mirbase(files)).place(f"{species}-{name}")
    assert (found.node.split("-")[0], found.loci) == (species, [])
    assert spelling(spelling(name)) == spelling(name.upper()) == spelling(f"hsa-{name}")


def test_incomplete_sets_are_refused(files, tmp_path):
    (tmp_path / "short.fa").write_text(files[0].read_text().rpartition(">hsa-mir-16-2")[0])
    (tmp_path / "other").write_text("something else\n")
    for given_files, message in [
        (files[:1], "needs both"),
        ([*files, files[0]], "second file"),
        ([*files, tmp_path / "other"], "not a miRBase file"),
        ([tmp_path / "short.fa", *files[1:]], "cut off"),
    ]:
        with pytest.raises(InputError, match=message):
            read_mirbase(given_files)


def test_real_names(real):
    names = names_of(read_mirbase(find_files("mirbase", real)))
    assert names.place("MIMAT0000076").node == "hsa-mir-21"
    assert names.place("hsa-miR-203").node == "hsa-mir-203a"
