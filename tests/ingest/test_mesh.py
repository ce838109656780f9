import pytest

from mirgraph.errors import InputError
from mirgraph.ingest.mesh import read_mesh
from mirgraph.ingest.records import Descriptor
from tests.samples import write_mesh, write_table


def test_xml_gives_diseases_and_ignores_cross_references(tmp_path):
    reading = read_mesh(write_mesh(tmp_path / "desc2031.xml"))
    assert (reading.release, reading.read, reading.kept) == ("2031", 5, 4)
    assert reading.records[1] == Descriptor("Lung Neoplasms", "D2", ["C04.100", "C08.200"], ["Lung Cancer"])


def test_a_tree_file_gathers_a_headings_places(tmp_path):
    (tmp_path / "mtrees.bin").write_text("Gout;C05.100\r\nArm;A01\r\n\r\nGout;C18.200\r\nGout;G02.100\r\n")
    assert read_mesh(tmp_path / "mtrees.bin").records == [Descriptor("Gout", None, ["C05.100", "C18.200"], [])]


def test_a_dtd_is_not_read(tmp_path):
    (tmp_path / "broken.dtd").write_text("<<<")
    path = write_mesh(tmp_path / "desc.xml")
    path.write_text(f'<!DOCTYPE DescriptorRecordSet SYSTEM "{(tmp_path / "broken.dtd").as_uri()}">' + path.read_text())
    assert read_mesh(path).kept == 4


def test_cut_off_and_wrong_files_are_refused(tmp_path):
    path = write_mesh(tmp_path / "desc.xml")
    path.write_text(path.read_text()[:-40])
    with pytest.raises(InputError, match="cut off"):
        read_mesh(path)
    with pytest.raises(InputError, match="descriptor XML"):
        read_mesh(write_table(tmp_path / "hmdd.txt"))


def test_real_files(real):
    assert read_mesh(real / "sources/desc2024.gz").read == 30764
    assert read_mesh(real / "layouts/desc_samples_nlm.xml").read == 43
    tree = {found.name: found for found in read_mesh(real / "layouts/mtrees2023.bin.gz").records}
    assert "C04.588.894.797.520" in tree["Lung Neoplasms"].tree_numbers
