"""SGNNMD's ablations, from Zhang et al. (2022), doi:10.1093/bib/bbab464. The paper gives a sentence on each."""

from dataclasses import replace

import numpy as np

from mirgraph.ml.models.sgnnmd import SGNNMD
from mirgraph.ml.subgraphs import Subgraphs, hop_of


class Bio(SGNNMD):
    """No convolution: only the kept nodes' biological features, still in order of label."""

    relations = 0


class Topo(SGNNMD):
    """No biological features."""

    optional_views = ()

    def _features(self) -> np.ndarray:
        return np.zeros((1 + sum(self.data.known.shape), 1), dtype=np.float32)


class RGCN(SGNNMD):
    """A relational GCN: the node itself, its up neighbours and its down neighbours each have their own weights."""

    relations = 3


class SL(SGNNMD):
    """IGMC's labels, which ignore signs: 2i for a miRNA at hop i, and 2i + 1 for a disease."""

    def _labelled(self, subgraphs: Subgraphs) -> Subgraphs:
        return replace(subgraphs, label=2 * hop_of(subgraphs.label) + (subgraphs.entity >= len(self.data.mirnas)))
