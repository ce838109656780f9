import pytest

from mirgraph.errors import InputError
from mirgraph.ingest.expression import read_expression

NAMES = ["novel_1", "hsa-miR-21-5p", "let-7a"]
LAYOUTS = {
    "DESeq2, write.csv": '"","baseMean","log2FoldChange","lfcSE","padj"\n'
    '"novel_1",9,NA,1,NA\n"hsa-miR-21-5p",9,2.5,1,1e-05\n"let-7a",9,-0.5,1,0.2\n',
    "DESeq2, write.csv2": '"";"log2FoldChange";"padj"\n"novel_1";NA;NA\n"hsa-miR-21-5p";2,5;1e-05\n"let-7a";-0,5;0,2\n',
    "edgeR, write.table": '"logFC" "logCPM" "PValue" "FDR"\n'
    '"novel_1" NA 1 1 NA\n"hsa-miR-21-5p" 2.5 1 1 1e-05\n"let-7a" -0.5 1 1 0.2\n',
    "edgeR, tabs": "logFC\tFDR\nnovel_1\tNA\tNA\nhsa-miR-21-5p\t2.5\t1e-05\nlet-7a\t-0.5\t0.2\n",
    "a tab after each row": "id\tlogFC\tFDR\nnovel_1\tNA\tNA\t\nhsa-miR-21-5p\t2.5\t1e-05\t\nlet-7a\t-0.5\t0.2\t\n",
    "limma, with numbered rows": "ID\tlogFC\tadj.P.Val\tB\n"
    "7\tnovel_1\t\t\t1\n3\thsa-miR-21-5p\t2.5\t1e-05\t1\n1\tlet-7a\t-0.5\t0.2\t1\n",
    "a title and ratios": "My results\n\nmiRNA,Fold change,q-value\n"
    "novel_1,,\nhsa-miR-21-5p,5.7,<1e-05\nlet-7a,0.7,0.2\n",
}


def read(tmp_path, text, **named):
    (tmp_path / "file").write_text(text)
    return read_expression(tmp_path / "file", named)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_tables_as_r_writes_them(tmp_path, layout):
    table = read(tmp_path, LAYOUTS[layout])
    assert (table.names, table.signs, table.fdrs[1:]) == (NAMES, [0, 1, -1], [1e-05, 0.2])
    assert {len(row) for row in table.rows} == {len(table.columns)}


@pytest.mark.parametrize("text", ["novel_1\nhsa-miR-21-5p\n\nlet-7a", "miRNA\nnovel_1\nhsa-miR-21-5p\nlet-7a\n"])
def test_a_bare_list_keeps_names_that_do_not_look_like_mirnas(tmp_path, text):
    assert read(tmp_path, text)[2:] == (NAMES, None, None)


def test_names_on_one_line(tmp_path):
    assert read(tmp_path, "miR-21, let-7a, miR-155\n").names == ["miR-21", "let-7a", "miR-155"]


def test_an_unusual_heading_can_be_named(tmp_path):
    text = "Probe,B vs A\nmiR-21,-2\n"
    assert (read(tmp_path, text).signs, read(tmp_path, text, change="B vs A").signs) == (None, [-1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("miR-21,2.5\nlet-7a,-1\n", "no header"),
        ("id,logFC.1,logFC.2\nmiR-21,1,2\n", "--column change=HEADING: logFC.1, logFC.2"),
        ("id,logFC\nmiR-21,high\n", "not a number"),
        ("id,logFC\n", "no rows"),
        ("TP53\nPTEN\n", "is not a list of miRNA names"),
    ],
)
def test_what_is_unclear_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)
