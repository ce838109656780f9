from dataclasses import replace

import numpy as np
import pytest
import torch
from sklearn.decomposition import PCA
from sklearn.metrics import roc_auc_score
from torch.nn.functional import cross_entropy
from torch_geometric.nn import GCNConv

from mirgraph.errors import InputError
from mirgraph.ml.benchmarks import read_signed
from mirgraph.ml.models.sgnnmd import SGNNMD, SGNNMDSettings, principal_components
from mirgraph.ml.models.sgnnmd_network import Network, train
from mirgraph.ml.pooling import Pooled
from mirgraph.ml.subgraphs import Extractor
from tests.samples import random_dataset


def plain_logits(network, part, features, k):
    """The paper's equations for one subgraph, on PyTorch Geometric's layers."""
    label, entity, count = torch.tensor(part["label"]), torch.tensor(part["entity"]), len(part["label"])
    edges, loops = torch.tensor(part["edges"]), torch.arange(count).repeat(2, 1)
    edges = torch.cat([edges, edges.flip(0), loops], dim=1)
    degree = torch.bincount(edges[0]).float()
    weight = torch.cat([torch.tensor(part["sign"]).repeat(2), torch.ones(count)]) / degree[edges].prod(0).sqrt()
    layers = [torch.eye(len(network.first))[label]]
    for matrix in (network.first, network.second):
        layer = GCNConv(*matrix.shape, normalize=False, bias=False)
        layers.append(torch.func.functional_call(layer, {"lin.weight": matrix.T}, (layers[-1], edges, weight)).tanh())
    nodes = torch.cat([*layers[1:], features[entity + 1]], dim=1)
    kept = nodes[sorted(range(count), key=lambda node: (label[node], -degree[node], entity[node]))[:k]]
    flat = torch.cat([kept, torch.zeros(k - len(kept), kept.shape[1])]).flatten()
    matrix = torch.cat([part.view(k, -1, part.shape[1]) for part in network.hidden], dim=1).flatten(0, 1)
    return (flat @ matrix + network.hidden_bias).relu() @ network.output + network.output_bias


@pytest.mark.parametrize(("hops", "k"), [(1, 4), (1, 25), (2, 9), (3, 12)])
def test_the_fast_path_trains_and_scores_as_the_plain_formula_does(hops, k):
    data, settings = random_dataset(), SGNNMDSettings(epochs=2, batch_size=8, rate=1e-3)
    pairs = np.argwhere(np.ones_like(data.known))[::5]
    classes, subgraphs = np.arange(len(pairs)) % 2, Extractor(data.signs)(pairs, hops)
    features = torch.cat([torch.zeros(1, 5), torch.randn(23, 5, generator=torch.Generator().manual_seed(0))])
    fast, plain = (Network(6 * hops, k, 5, 2, seed=0) for _ in range(2))
    pooled, parts = Pooled.of(subgraphs, k, 6 * hops), subgraphs.split()

    train(fast, pooled, classes, features, settings, np.random.default_rng(0))
    optimiser, rng = (
        torch.optim.Adam(plain.parameters(), settings.rate, weight_decay=settings.decay),
        np.random.default_rng(0),
    )
    for _ in range(settings.epochs):
        for batch in torch.tensor(rng.permutation(len(pairs))).split(settings.batch_size):
            optimiser.zero_grad()
            logits = torch.stack([plain_logits(plain, parts[index], features, k) for index in batch])
            cross_entropy(logits, torch.tensor(classes)[batch]).backward()
            optimiser.step()

    expected = torch.stack([plain_logits(plain, part, features, k) for part in parts])
    torch.testing.assert_close(fast(pooled.whole(), features), expected, atol=2e-4, rtol=0)
    for ours, theirs in zip(fast.parameters(), plain.parameters(), strict=True):
        torch.testing.assert_close(ours, theirs, atol=2e-4, rtol=0)


def test_principal_components_are_scikit_learns_up_to_sign():
    rows = np.random.default_rng(0).random((12, 12))
    assert np.abs(principal_components(rows, 4)) == pytest.approx(np.abs(PCA(4).fit_transform(rows)))


def test_no_tensor_is_left_behind_on_the_cpu():
    """PyTorch's `meta` device refuses to mix with CPU tensors, as a GPU does."""
    data = random_dataset()
    pooled = Pooled.of(Extractor(data.signs)(np.argwhere(data.signs), 1), 5, 6)
    network, batch = Network(6, 5, 3, 2, seed=0).to("meta"), next(pooled.batches(np.arange(len(pooled.entities)), 8))
    network(batch, torch.zeros(24, 3, device="meta")).sum().backward()
    assert {weight.grad.device.type for weight in network.parameters()} == {"meta"}


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_cuda_gives_the_cpus_scores():
    data, scores = random_dataset(), []
    for device in ("cpu", "cuda"):
        model = SGNNMD({"epochs": 2}, device=device)
        model.fit(data)
        scores.append(model.score(np.argwhere(data.known))["direction"])
    assert scores[0] == pytest.approx(scores[1], abs=1e-3)


def test_an_unknown_device_is_refused():
    with pytest.raises(InputError, match="--device cpu"):
        SGNNMD(device="abacus").fit(random_dataset())


@pytest.mark.parametrize(("shuffled", "low", "high"), [(False, 0.60, 0.70), (True, 0.47, 0.53)])
def test_held_out_auc_on_the_authors_data(real, shuffled, low, high):
    data, rng = read_signed(real / "benchmarks/sgnnmd"), np.random.default_rng(0)
    if shuffled:
        signs = data.signs.copy()
        signs[data.known] = rng.permutation(signs[data.known])
        data = replace(data, signs=signs)
    aucs = []
    for fold in np.array_split(rng.permutation(np.argwhere(data.signs)), 5):
        model = SGNNMD()
        model.fit(data.without(fold), ["direction"])
        aucs.append(roc_auc_score(data.signs[tuple(fold.T)] > 0, model.score(fold)["direction"]))
    assert low <= np.mean(aucs) <= high
