"""How many of HMDD's names find a place in MeSH and miRBase: `python benchmarks/names.py`."""

from pathlib import Path

import pandas as pd
from harness import data_folder, report

from mirgraph.ingest.disease_names import DiseaseNames
from mirgraph.ingest.mesh import read_mesh
from mirgraph.ingest.mirbase import read_mirbase
from mirgraph.ingest.mirna_names import MirnaNames
from mirgraph.ingest.records import Mature, Precursor
from mirgraph.ingest.sources import find_files


def coverage(folder: Path) -> dict[str, float]:
    """Shares of the rows of v3.2's causality table, which are v3.2's rows with HMDD's own MeSH heading beside them."""
    diseases = DiseaseNames(read_mesh(folder / "sources/desc2024.gz").records)
    records = read_mirbase(find_files("mirbase", folder)).records
    mirnas = MirnaNames(
        [row for row in records if isinstance(row, Precursor)], [row for row in records if isinstance(row, Mature)]
    )
    table = pd.read_excel(
        folder / "layouts/hmdd_v3.2_causality.xlsx", engine="calamine", dtype=str, keep_default_na=False
    )
    v4 = (folder / "layouts/hmdd_v4_disease_names.txt").read_text(encoding="utf-8").splitlines()

    placed = compared = agreed = 0
    for (name, heading), rows in table.value_counts(["disease", "mesh_name"]).items():
        ours, theirs = diseases.place(name).candidates, diseases.named(heading)
        placed += rows * (len(ours) == 1)
        if len(ours) == len(theirs) == 1:
            places = [(f"{one}.", f"{other}.") for one in ours[0].tree_numbers for other in theirs[0].tree_numbers]
            compared += rows
            agreed += rows * any(one.startswith(other) or other.startswith(one) for one, other in places)
    loci = pd.Series(
        [0 if found.method == "ambiguous" else len(found.loci) for found in map(mirnas.place, table["mir"])]
    )
    return {
        "v3.2 rows in MeSH": placed / len(table),
        "v3.2 rows that both we and HMDD place": compared / len(table),
        "of those, in agreement": agreed / compared,
        "v4.0 names in MeSH": sum(len(diseases.place(name).candidates) == 1 for name in v4) / len(v4),
        "v3.2 rows with an accession": (loci > 0).mean(),
        "v3.2 rows with exactly one": (loci == 1).mean(),
    }


if __name__ == "__main__":
    for what, share in coverage(data_folder()).items():
        report(what, [100 * share], "%", 1)
