import csv
import gzip
import io
from collections import Counter

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mirgraph.errors import InputError
from mirgraph.ingest.hmdd import interpret, read_hmdd
from tests.samples import HEADER, ROWS, write_table


def written(reading):
    return [(row.code, row.mirna_name, row.disease_name, row.pmid, row.sentence) for row in reading.records]


def as_csv(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def as_xlsx(rows, cover=False):
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["Notes"] * cover)
    sheet = workbook.create_sheet() if cover else workbook.active
    for row in rows:
        sheet.append(row)
    workbook.save(content)
    return content.getvalue()


TABLE = [HEADER, *ROWS]
SAVED_AS = {
    "gzip": gzip.compress(as_csv(TABLE, "\t").encode()),
    "commas": as_csv(TABLE).encode(),
    "semicolons and a BOM": as_csv(TABLE, ";").encode("utf-8-sig"),
    "all quoted": as_csv(TABLE, "\t", quoting=csv.QUOTE_ALL).encode(),
    "Latin-1": as_csv(TABLE, "\t").encode("latin-1"),
    "UTF-16": as_csv(TABLE, "\t").encode("utf-16"),
    "no last line break": as_csv(TABLE).strip().encode(),
    "title and empty rows": as_csv([["My HMDD copy"], [], HEADER, ROWS[0], [""] * 5, *ROWS[1:], []]).encode(),
    "upper-case header": as_csv([[name.upper() for name in HEADER], *ROWS]).encode(),
    "other column order": as_csv([row[::-1] for row in TABLE]).encode(),
    "PMIDs as decimals": as_csv([HEADER, *((*row[:3], f"{row[3]}.0", row[4]) for row in ROWS)]).encode(),
    "xlsx": as_xlsx(TABLE),
    "xlsx with a cover sheet": as_xlsx(TABLE, cover=True),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_users_save_it_gives_the_same_rows(tmp_path, form):
    (tmp_path / "file").write_bytes(SAVED_AS[form])
    reading = read_hmdd(tmp_path / "file")
    assert (reading.release, written(reading)) == ("v3.2", ROWS)


def test_releases_are_told_apart_by_their_columns(tmp_path):
    v4 = [("exosome", 7, "hsa-mir-1", "Asthma", "A.")]
    v3 = [("other", "hsa-mir-1", "Asthma", 7, "root", "A.")]
    files = {
        "v4.0": write_table(tmp_path / "a", v4, ("code", "PMID", "miRNA", "disease", "description")),
        "v3.0": write_table(tmp_path / "b", v3, (*HEADER[:4], "root_name", "description")),
        "v2.0": write_table(tmp_path / "c", [], (1, "hsa-mir-1", "Asthma", 7, "A.")),
    }
    for release, path in files.items():
        reading = read_hmdd(path)
        assert (reading.release, written(reading)[0][1:]) == (release, ("hsa-mir-1", "Asthma", 7, "A."))


@pytest.mark.parametrize(
    ("code", "meaning"),
    [
        ("tissue_expression_up", ("tissue", "up")),
        ("circulation_biomarker_diagnosis-down", ("circulation", "down")),
        ("circulation_biomarker_prognosis_ns", ("circulation", None)),
        ("genetics_knock down_promote", ("genetics", None)),
        ("Epigenetics", ("epigenetics", None)),
        ("circRNA target", ("target", None)),
        ("virus_miRNA", ("virus", None)),
        ("something new", (None, None)),
    ],
)
def test_codes(code, meaning):
    assert interpret(code) == meaning


def test_every_row_is_kept_or_set_aside_with_its_reason(tmp_path):
    faulty = [
        ROWS[0],
        ("other", "", "Asthma", 1, "A."),
        ("other", "mir-1", "", 1, "A."),
        ("other", "mir-1", "B", "n/a"),
    ]
    reading = read_hmdd(write_table(tmp_path / "file", [ROWS[0], *faulty, (*ROWS[1], "spill")]))
    assert (reading.read, reading.kept) == (6, 1)
    assert reading.set_aside == {
        "duplicate of an earlier row": [3],
        "no miRNA": [4],
        "no disease": [5],
        "no valid PMID": [6],
        "more cells than columns": [7],
    }


@given(st.lists(st.text(alphabet='ab" ,;', min_size=1).map(lambda text: text.strip() + "."), min_size=1, max_size=5))
def test_stray_quotation_marks_swallow_no_rows(tmp_path_factory, sentences):
    rows = [("other", "hsa-mir-1", "Asthma", pmid, sentence) for pmid, sentence in enumerate(sentences, start=1)]
    assert written(read_hmdd(write_table(tmp_path_factory.getbasetemp() / "quotes", rows))) == rows


WHOLE = as_csv(TABLE, "\t").encode()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"<!DOCTYPE html><html>Not found</html>", "web page"),
        (b"gene\tscore\nTP53\t1\n", "is not an HMDD table"),
        (bytes(range(256)) * 20, "HMDD table"),
        (as_csv([HEADER]).encode(), "no usable rows"),
        (WHOLE[:-10], "cut off"),
        (WHOLE[:-30], "cut off"),
        (gzip.compress(WHOLE)[:-20], "cut off"),
        (SAVED_AS["xlsx"][:-200], "cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_with_the_cause(tmp_path, content, message):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_hmdd(tmp_path / "file")


def test_real_v32(real):
    reading = read_hmdd(real / "sources/alldata.xlsx")
    assert (reading.read, reading.kept, list(reading.counts.values())) == (35547, 35542, [4281, 3319])
    assert set(Counter(row.type for row in reading.records)) == {
        *("circulation", "epigenetics", "genetics", "target", "tissue", "other")
    }


@pytest.mark.parametrize(
    ("name", "release", "rows"),
    [("hmdd_v2.txt.gz", "v2.0", 10381), ("hmdd_v3.0_sample.txt", "v3.0", 12), ("hmdd_v4_sample.txt", "v4.0", 50)],
)
def test_real_layouts(real, name, release, rows):
    reading = read_hmdd(real / "layouts" / name)
    assert (reading.release, reading.read) == (release, rows)
    assert set(reading.set_aside) <= {"duplicate of an earlier row"}
    assert release == "v3.0" or any("β" in row.sentence or "γ" in row.sentence for row in reading.records)  # noqa: RUF001
