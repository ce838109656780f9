"""Small source files written for the tests, and a way to compare whole graphs."""

import json
import shutil
from xml.sax.saxutils import escape

import numpy as np

from mirgraph.ingest.biology import Biology
from mirgraph.ml.dataset import REPORT, Dataset

HEADER = ("category", "mir", "disease", "pmid", "description")
ROWS = [
    ("tissue_expression_up", "hsa-mir-21", "Lung Neoplasms", 101, "It is higher in tumours, by far."),
    ("target gene", "hsa-mir-21", "Lung Cancer", 101, 'It binds a "tumour suppressor".'),
    ("circulation_biomarker_diagnosis_up", "Hsa-mir-21", "Neoplasms, Lung", 102, "Its level is 5 µM."),
    ("tissue_expression_down", "hsa-mir-16", "Lung Neoplasms", 103, "It is lower; see the table."),
    ("tissue_expression_up", "hsa-mir-16-1", "Asthma", 104, "It is higher."),
    ("tissue_expression_down", "hsa-mir-16-1", "Asthma", 105, "It is lower."),
    ("other", "hsa-mir-16-2", "Unheard-Of Malady", 106, "It was mentioned."),
]
NASTY = "=1+1; 'a' \"b\" `c` <script>alert(1)<\\script> <img src=x onerror=alert(2)> $x$ {{ 7 }} </script>"
DESCRIPTORS = [
    ("D1", "Neoplasms", ["C04"], ["Cancer"]),
    ("D2", "Lung Neoplasms", ["C04.100", "C08.200"], ["Lung Cancer"]),
    ("D3", "Respiratory Tract Diseases", ["C08"], []),
    ("D4", "Asthma", ["C08.100"], []),
    ("D5", "Aspirin", ["D02.100"], []),
]


def write_table(path, rows=ROWS, header=HEADER):
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in [header, *rows]), encoding="utf-8")
    return path


def write_mesh(path, descriptors=DESCRIPTORS):
    records = "".join(
        f"<DescriptorRecord><DescriptorUI>{mesh_id}</DescriptorUI>"
        f"<DescriptorName><String>{escape(name)}</String></DescriptorName>"
        "<SeeRelatedList><DescriptorUI>D0</DescriptorUI><DescriptorName><String>Decoy</String></DescriptorName>"
        "</SeeRelatedList>"
        f"<TreeNumberList>{''.join(f'<TreeNumber>{number}</TreeNumber>' for number in numbers)}</TreeNumberList>"
        "<ConceptList><Concept><TermList>"
        f"{''.join(f'<Term><String>{escape(term)}</String></Term>' for term in terms)}"
        "</TermList></Concept></ConceptList></DescriptorRecord>\n"
        for mesh_id, name, numbers, terms in descriptors
    )
    path.write_text(f"<DescriptorRecordSet>\n{records}</DescriptorRecordSet>\n", encoding="utf-8")
    return path


def emptied(graph):
    graph.query("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS", write=True)
    shutil.rmtree(graph.workspace.path / "runs", ignore_errors=True)
    return graph


def snapshot(graph):
    """Every node and relationship with all its properties, in an order that does not depend on storage."""
    nodes = "MATCH (n) RETURN labels(n), properties(n)"
    links = "MATCH (a)-[r]->(b) RETURN coalesce(a.mirgraph_id, a.name), type(r), properties(r), "
    rows = [*graph.query(nodes).to_numpy(), *graph.query(links + "coalesce(b.mirgraph_id, b.name)").to_numpy()]
    return sorted(json.dumps(list(row), sort_keys=True, default=repr) for row in rows)


def values(graph, query, **parameters):
    return graph.query(query, parameters).to_numpy().tolist()


def reported(data, rows):
    """The data set's names with these rows of (miRNA, disease, PMID, type, sign, hint) as all its evidence."""
    return data._from(np.array(sorted(rows), REPORT))


def empty_dataset(mirnas, diseases):
    """Every three miRNAs are loci of one, and every six a family with a cluster and targets."""
    names = [f"hsa-mir-{100 + at // 3}-{at % 3 + 1}" for at in range(mirnas)], [f"d{at:03}" for at in range(diseases)]
    tree = {name: [f"C0{at % 3}" + ".100" * (at // 3)] for at, name in enumerate(names[1])}
    biology = {
        name: Biology([f"f{at // 6}"], [f"c{at // 6}"], [f"s{at // 3}"], [at // 6, 100 + at], [1, 1 + at], None)
        for at, name in enumerate(names[0])
    }
    nothing = np.zeros((mirnas, diseases, 3), dtype=bool)
    return Dataset(
        *names, ["a", "b", "c"], nothing[..., 0], nothing[..., 0].astype(np.int8), nothing, tree, biology=biology
    )


def random_dataset(mirnas=14, diseases=9, density=0.35, seed=0):
    rng, count = np.random.default_rng(seed), int(2 * density * mirnas * diseases)
    rows = rng.integers([0, 0, 0, -1, -1, 0], [mirnas, diseases, count, 3, 2, 1], (count, 6))
    return reported(empty_dataset(mirnas, diseases), map(tuple, rows.tolist()))


def planted_dataset(mirnas=60, diseases=30):
    """Some miRNAs and diseases are popular. A family and a disease each lean one way, and a disease to one type."""
    rng, family = np.random.default_rng(0), np.arange(mirnas) // 6
    chance = np.outer(0.15 + 0.85 * (family % 3 == 0), 0.3 + 0.6 * (np.arange(diseases) % 2))
    rows = [
        (i, j, 1 + rng.integers(10**6), j % 3 if rng.random() < 0.8 else rng.integers(3), 1 if lean > 0 else -1, 0)
        for i, j in np.argwhere(rng.random(chance.shape) < chance).tolist()
        for lean in [(-1) ** family[i] + 0.8 * (-1) ** (j // 2) + rng.normal(0, 0.6)]
    ]
    return reported(empty_dataset(mirnas, diseases), rows)


def write_mirbase(folder):
    """Five human hairpins, one of a mouse, and two withdrawn entries."""
    hairpins = [
        ("hsa-mir-21", "AAAACCCCGGGG"),
        ("hsa-mir-16-1", "ACACACUU"),
        ("hsa-mir-16-2", "GGACACAC"),
        ("hsa-mir-29a", "UGUGUGAA"),
        ("hsa-mir-29b", "CUCUCUAA"),
        ("mmu-mir-21", "AAAACCCC"),
    ]
    matures = [("21-5p", "AAAA"), ("21-3p", "GGGG"), ("16-5p", "ACACAC"), ("29a", "UGUGUG"), ("29b", "CUCUCU")]
    locus = "chr{}\t.\tmiRNA_primary_transcript\t{}\t{}\t.\t+\t.\tID=MI{n};Alias=MI{n}\n"
    product = "chr1\t.\tmiRNA\t1\t2\t.\t+\t.\tID=MIMAT{0}_1;Alias=MIMAT{0};Derives_from=MI{1}\n"
    files = {
        "hairpin.fa": "".join(
            f">{name} MI{n} x\n{bases[:3]}\n{bases[3:]}\n" for n, (name, bases) in enumerate(hairpins, 1)
        ),
        "mature.fa": "".join(f">hsa-miR-{name} MIMAT{n}\n{bases}\n" for n, (name, bases) in enumerate(matures, 1)),
        "hsa.gff3": "# microRNAs: miRBase v22\n"
        + "".join(
            locus.format(chromosome, at, at + 80, n=n)
            for n, (chromosome, at) in enumerate([(1, 1), (1, 900), (2, 1)], 1)
        )
        + "".join(product.format(*pair) for pair in [(1, 1), (2, 1), (3, 2), (3, 3)]),
        "aliases.txt": "MI4\thsa-mir-102;hsa-mir-29;\nMI5\thsa-mir-102;\nMIMAT2\thsa-miR-21*;hsa-miR-21-3p;\n",
        "miFam.dat": "AC   MIPF1\nID   mir-15\nMI   MI2  hsa-mir-16-1\nMI   MI3  hsa-mir-16-2\n//\n",
        "miRNA.dead": "AC   MI7\nID   hsa-mir-104\nFW   MI1\n//\nAC   MI8\nID   hsa-mir-720\nCC   A tRNA.\n//\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    return [folder / name for name in files]


TARGET_HEADER = (
    *("miRNA", "Species (miRNA)", "Target Gene", "Target Gene (Entrez ID)", "Species (Target Gene)"),
    *("Support Type", "References (PMID)"),
)
TARGET_ROWS = [
    ("hsa-miR-21-5p", "hsa", "PTEN", "5728.0", "hsa", "Functional MTI", "11.0"),
    ("hsa-miR-21-5p", "hsa", "PTEN", "5728.0", "hsa", "Functional MTI", "11.0"),
    ("hsa\u2011miR\u201121\u20115p", "Homo sapiens", "PTEN", 5728, "Homo sapiens", "Functional MTI (Weak)", 12),
    ("hsa-miR-16-5p/21*", "hsa", "BCL2", 596, "hsa", "Functional MTI", 13),
    ("hsa-miR-21-5p", "hsa", "TP53", 7157, "hsa", "Non-Functional MTI", 14),
    ("hsa-miR-21-5p", "hsa", "Pten", 19211, "mmu", "Functional MTI", 15),
    ("mmu-miR-21-5p", "hsa", "PTEN", 5728, "hsa", "Functional MTI", 16),
]
