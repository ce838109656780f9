"""SGNNMD's network and its training loop, in PyTorch."""

from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.adam import adam

from mirgraph.ml.pooling import Batch, Pooled, Rows
from mirgraph.progress import track

FIRST, SECOND, HIDDEN = 64, 32, 32


class Network(nn.Module):
    """Logits for a batch of subgraphs.

        H1 = tanh(A X W1),  H2 = tanh(A H1 W2),  Z = the k kept rows of [H1, H2, B],  logits = MLP(flatten(Z))

    B holds the nodes' biological features. The MLP's first matrix is stored as the three parts that meet H1, H2
    and B, so Z is never assembled and no gradient is computed for B. With several relations, A X and A H1 stand for one
    such product for each, side by side. With none, Z is B alone.
    """

    def __init__(self, labels: int, k: int, features: int, classes: int, seed: int, relations: int = 1) -> None:
        super().__init__()
        generator = torch.Generator().manual_seed(seed)

        def glorot(rows: int, columns: int, fan_in: int | None = None) -> nn.Parameter:
            limit = (6 / ((fan_in or rows) + columns)) ** 0.5
            return nn.Parameter(torch.empty(rows, columns).uniform_(-limit, limit, generator=generator))

        widths = (FIRST, SECOND, features) if relations else (features,)
        self.first = glorot(relations * labels, FIRST) if relations else None
        self.second = glorot(relations * FIRST, SECOND) if relations else None
        self.hidden = nn.ParameterList(glorot(k * width, HIDDEN, k * sum(widths)) for width in widths)
        self.hidden_bias = nn.Parameter(torch.zeros(HIDDEN))
        self.output = glorot(HIDDEN, classes)
        self.output_bias = nn.Parameter(torch.zeros(classes))

    def forward(self, batch: Batch, features: Tensor) -> Tensor:
        return self.output_bias.addmm(self.embed(batch, features), self.output)

    def embed(self, batch: Batch, features: Tensor) -> Tensor:
        """The MLP's hidden layer. `features` has a row of zeros for padding, then a row for each entity."""
        tensor = partial(torch.as_tensor, device=features.device)
        graphs, k = batch.entities.shape
        parts = [functional.embedding(tensor(batch.entities + 1), features)]
        if self.first is not None and self.second is not None:
            nodes = _Tanh.apply(tensor(batch.first) @ self.first)
            first, *gathered = _Pool.apply(nodes, batch).view(graphs, -1, k, FIRST).unbind(1)
            second = _Tanh.apply((torch.cat(gathered, dim=2) if gathered[1:] else gathered[0]) @ self.second)
            parts = [first, second, *parts]
        hidden: Tensor = self.hidden_bias
        for part, weights in zip(parts, self.hidden, strict=True):
            # When every subgraph has fewer than k nodes, the padding is left out, and so are its weights.
            width = k * part.shape[2]
            hidden = hidden.addmm(part.flatten(1), weights if width == len(weights) else weights[:width])
        return hidden.relu()


class _Tanh(torch.autograd.Function):
    """tanh(x) as 2 sigmoid(2x) - 1. PyTorch's own tanh is seven times slower on AMD processors."""

    @staticmethod
    def forward(context: Any, x: Tensor) -> Tensor:
        result = (x + x).sigmoid_().mul_(2).sub_(1)
        context.save_for_backward(result)
        return result

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> Tensor:
        return torch.ops.aten.tanh_backward(gradients[0], *context.saved_tensors)


class _Pool(torch.autograd.Function):
    """A sparse matrix times a dense one. The transpose is at hand, so the gradient is the same fast product."""

    @staticmethod
    def forward(context: Any, nodes: Tensor, batch: Batch) -> Tensor:
        context.transposed = batch.pool_transposed
        return _product(batch.pool, nodes)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return _product(context.transposed, gradients[0].contiguous()), None


def _product(matrix: Rows, dense: Tensor) -> Tensor:
    columns, starts, values = (torch.as_tensor(part, device=dense.device) for part in matrix)
    return functional.embedding_bag(columns, dense.detach(), starts, mode="sum", per_sample_weights=values)


def train(
    network: Network, pooled: Pooled, classes: np.ndarray, features: Tensor, settings: Any, rng: np.random.Generator
) -> None:
    """Adam on the cross-entropy. Its functional form spares the optimiser class's two seconds of imports."""
    weights: list[Tensor] = list(network.parameters())
    means, variances = ([torch.zeros_like(weight) for weight in weights] for _ in range(2))
    steps = [torch.zeros((), device=features.device) for _ in weights]
    step = partial(adam, fused=True, amsgrad=False, maximize=False, beta1=0.9, beta2=0.999, eps=1e-8)
    for _ in track(range(settings.epochs), "Training SGNNMD"):
        order = rng.permutation(len(classes))
        targets = torch.as_tensor(classes[order], device=features.device).split(settings.batch_size)
        for batch, target in zip(pooled.batches(order, settings.batch_size), targets, strict=True):
            gradients = list(torch.autograd.grad(functional.cross_entropy(network(batch, features), target), weights))
            with torch.no_grad():
                step(weights, gradients, means, variances, [], steps, lr=settings.rate, weight_decay=settings.decay)
