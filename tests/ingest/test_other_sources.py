import zipfile

import pytest

from mirgraph.errors import InputError
from mirgraph.ingest.genes import read_genes, read_humannet, read_pathways
from mirgraph.ingest.hmdd import read_hmdd
from mirgraph.ingest.mircancer import read_mircancer
from mirgraph.ingest.mirtarbase import read_mirtarbase
from mirgraph.ingest.sources import PUBLISHED, find_files, read_files
from mirgraph.ingest.user_tables import read_associations, read_mapping, read_pairs
from tests.samples import TARGET_HEADER, TARGET_ROWS, write_table


def saved(tmp_path, text, name="file"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


def test_mirtarbase_keeps_functional_human_rows(tmp_path):
    reading = read_mirtarbase(write_table(tmp_path / "file", TARGET_ROWS, TARGET_HEADER))
    assert [(row.symbol, row.entrez_id, row.pmids) for row in reading.records] == [
        ("PTEN", 5728, [11]),
        ("PTEN", 5728, [12]),
        ("BCL2", 596, [13]),
    ]
    assert reading.set_aside == {"duplicate of an earlier row": [3], "not marked Functional": [6], "not human": [7, 8]}


@pytest.mark.parametrize(
    "text",
    [
        "2\t1\t3.5\n1\t3\t2\n",
        "#EntrezGeneID1\tEntrezGeneID2\tLLS\n2\t1\t3.5\n1\t3\t2.0\n",
        "".join(f"{pair}\t" + "NA\t1.2\t" * 10 + f"NA\t{score}\n" for pair, score in (("1\t2", 3.5), ("1\t3", 2))),
        "2;1;3,5\n1;3;2\n",
        "1\t2\t1.0\n2\t1\t3.5\n4\t4\t9\n1\t3\t2\n1\tTP53\t2\n1\t5\tnan\n",
    ],
    ids=["v3", "v2", "v1", "decimal commas", "faulty rows"],
)
def test_humannet_layouts(tmp_path, text):
    reading = read_humannet(saved(tmp_path, text))
    assert reading.network.tolist() == [(1, 2, 3.5), (1, 3, 2.0)]
    assert reading.read == len(text.splitlines())


@pytest.mark.parametrize("end", ["1\t", "1\t3", "1\t3\t"])
def test_a_cut_off_network_is_refused(tmp_path, end):
    with pytest.raises(InputError, match="cut off"):
        read_humannet(saved(tmp_path, "1\t2\t3.5\n" + end))


def test_genes_are_human_and_not_regions(tmp_path):
    header = "#tax_id", "GeneID", "Symbol", "Synonyms", "description", "type_of_gene"
    rows = [
        (9606, 1, "NA", "X|Y", "a", "ncRNA"),
        (9606, 2, "LOC2", "-", "b", "biological-region"),
        (10090, 3, "C", "-", "c", "x"),
    ]
    assert read_genes(write_table(tmp_path / "file", rows, header)).records == [(1, "NA", ["X", "Y"], "a")]


def test_pathways_come_zipped_too(tmp_path):
    with zipfile.ZipFile(tmp_path / "Mine.gmt.zip", "w") as archive:
        archive.writestr("Mine.gmt", "Death, programmed\tP1\tTP53\tBCL2\t\nEmpty\tP2\n")
    reading = read_pathways(tmp_path / "Mine.gmt.zip")
    assert reading.records == [("pathways", "Mine", "Death, programmed", "P1", ["BCL2", "TP53"])]
    assert reading.set_aside == {"no genes": [2]}


def test_mircancer_has_titles_and_needs_a_direction(tmp_path):
    rows = [("mir-17", "glioma", "Up", "A title."), ("mir-17", "glioma", "down25428377", "B.")]
    reading = read_mircancer(
        write_table(tmp_path / "miRCancerJune2020.txt", rows, ("mirId", "Cancer", "Profile", "PubMed Article"))
    )
    assert [(row.release, row.direction, row.title, row.pmid) for row in reading.records] == [
        ("June2020", "up", "A title.", None)
    ]


def test_a_users_table(tmp_path):
    text = (
        "miRNA ID;Disease name;Regulation;Evidence type;PubMed ID;log2FC\n"
        "miR-1;Gout;Up-regulated;Tissue;PMID: 12;1\nmiR-2;Gout;-1;;;2\nmiR-3;Gout;NA;urine;;3\nmiR-4;Gout;maybe;;;4\n"
    )
    reading = read_associations(saved(tmp_path, text, "our screen.csv"))
    assert [(row.direction, row.type, row.pmid) for row in reading.records] == [
        ("up", "tissue", 12),
        ("down", None, None),
        (None, None, None),
    ]
    assert (reading.release, reading.set_aside) == ("our screen", {"direction is neither up nor down": [5]})
    assert reading.counts == {"column not used: log2FC": 3, "kept without a type: unknown type": 1}


def test_unusual_headings_are_named_by_option(tmp_path):
    path = saved(tmp_path, "Probe,Dx\nmiR-1,Gout\n")
    with pytest.raises(InputError, match="--column"):
        read_associations(path)
    with pytest.raises(InputError, match="Trend"):
        read_associations(path, {"mirna": "probe", "disease": "Dx", "direction": "Trend"})
    assert read_associations(path, {"mirna": "probe", "disease": "Dx"}).records[0].disease_name == "Gout"


def test_pairs_with_a_header_or_without(tmp_path):
    for text in ('miR-1,"Gout, Acute"\nmiR-1,\n', "Disease\tmiRNA\nGout, Acute\tmiR-1\n\tmiR-1\n"):
        assert read_pairs(saved(tmp_path, text)) == [("miR-1", "Gout, Acute"), ("miR-1", "")]
    with pytest.raises(InputError, match="Line 2"):
        read_pairs(saved(tmp_path, "mirna,disease\nmiR-1,Gout, Acute\n"))


def test_a_mapping_cannot_contradict_itself(tmp_path):
    with pytest.raises(InputError, match="Line 3"):
        read_mapping(saved(tmp_path, "name,mesh\nGC,D1\ngc,D2\n"))


def test_no_reader_takes_another_sources_file(real):
    files = {source: find_files(source, real)[0] for source in PUBLISHED}
    for source in PUBLISHED:
        for path in (path for owner, path in files.items() if owner != source):
            with pytest.raises(InputError):
                read_files(source, [path])


def test_real_layouts(real):
    targets = read_mirtarbase(real / "layouts/hsa_MTI_4.5.tsv.gz")
    assert (targets.release, targets.kept > 30_000) == ("4.5", True)
    causality = read_hmdd(real / "layouts/hmdd_v3.2_causality.xlsx")
    assert (causality.read, {row.causal for row in causality.records}) == (35547, {True, False})
    directions = [row.direction for row in read_mircancer(real / "sources/miRCancerJune2020.txt").records]
    assert len(directions) == 9056
