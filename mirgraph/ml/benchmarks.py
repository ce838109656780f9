"""The matrices that the papers' authors published, as data sets."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from mirgraph.ml.dataset import Dataset

TYPES = ("circulation", "epigenetics", "genetics", "target", "tissue")


def read_signed(folder: Path) -> Dataset:
    """SGNNMD's layout: signs, a gene-based miRNA similarity and a disease similarity."""
    mirnas, diseases = ((folder / f"{kind}_name.txt").read_text(encoding="utf-8").splitlines() for kind in "md")
    signs, by_genes, semantic = (np.loadtxt(folder / f"{name}.csv", delimiter=",") for name in ("m_d", "m_m", "d_d"))
    no_types = np.zeros((*signs.shape, 0), dtype=bool)
    data = Dataset(mirnas, diseases, [], signs != 0, signs.astype(np.int8), no_types)
    return replace(data, given={"mirna_genes": by_genes, "disease_semantic": semantic}).over(mirnas, diseases)


def read_typed(folder: Path) -> Dataset:
    """WeightTDAIGN's layout: a matrix for each type, a disease similarity, and in one set a sequence similarity."""

    def matrix(pattern: str) -> np.ndarray:
        return pd.read_csv(next(folder.glob(pattern)), index_col=0).to_numpy()

    types = [kind for kind in TYPES if (folder / f"{kind}.csv").exists()]
    typed = np.stack([matrix(f"{kind}.csv") for kind in types], axis=-1) > 0
    given = {"disease_semantic": matrix("DSSM*.csv")}
    if (folder / "miRNA_seq_sim.csv").exists():
        by_column = matrix("miRNA_seq_sim.csv")
        given["mirna_sequence"] = (by_column + by_column.T) / 2
    mirnas, diseases = matrix("mi*_name*.csv").ravel().tolist(), matrix("dis_name*.csv").ravel().tolist()
    no_signs = np.zeros(typed.shape[:2], dtype=np.int8)
    return Dataset(mirnas, diseases, types, typed.max(axis=-1), no_signs, typed, given=given).over(mirnas, diseases)
