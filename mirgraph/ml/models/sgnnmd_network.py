"""SGNNMD's network and its training loop, in PyTorch."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.adam import adam

from mirgraph.errors import InputError
from mirgraph.ml.pooling import Batch, Pooled, Rows
from mirgraph.progress import track

FIRST, SECOND, HIDDEN = 64, 32, 32


class Network(nn.Module):
    """Logits for a batch of subgraphs.

        H1 = tanh(A X W1),  H2 = tanh(A H1 W2),  Z = the k kept rows of [H1, H2, B],  logits = MLP(flatten(Z))

    B holds the nodes' biological features. The MLP's first matrix is stored as the three parts that meet H1, H2
    and B, so Z is never assembled and no gradient is computed for B.
    """

    def __init__(self, labels: int, k: int, features: int, classes: int, seed: int) -> None:
        super().__init__()
        generator = torch.Generator().manual_seed(seed)

        def glorot(rows: int, columns: int, fan_in: int | None = None) -> nn.Parameter:
            limit = (6 / ((fan_in or rows) + columns)) ** 0.5
            return nn.Parameter(torch.empty(rows, columns).uniform_(-limit, limit, generator=generator))

        flat = k * (FIRST + SECOND + features)
        self.first = glorot(labels, FIRST)
        self.second = glorot(FIRST, SECOND)
        self.hidden = nn.ParameterList(glorot(k * width, HIDDEN, flat) for width in (FIRST, SECOND, features))
        self.hidden_bias = nn.Parameter(torch.zeros(HIDDEN))
        self.output = glorot(HIDDEN, classes)
        self.output_bias = nn.Parameter(torch.zeros(classes))

    def forward(self, batch: Batch, features: Tensor) -> Tensor:
        """`features` has a row of zeros for padding, then a row for each entity."""
        tensor = partial(torch.as_tensor, device=features.device)
        nodes = _Tanh.apply(tensor(batch.first) @ self.first)
        graphs, k = batch.entities.shape
        first, gathered = _Pool.apply(nodes, batch).view(graphs, 2, k, FIRST).unbind(1)
        second = _Tanh.apply(gathered @ self.second)
        biology = functional.embedding(tensor(batch.entities + 1), features)
        hidden: Tensor = self.hidden_bias
        for part, weights in zip((first, second, biology), self.hidden, strict=True):
            # When every subgraph has fewer than k nodes, the padding is left out, and so are its weights.
            width = k * part.shape[2]
            hidden = hidden.addmm(part.flatten(1), weights if width == len(weights) else weights[:width])
        return self.output_bias.addmm(hidden.relu(), self.output)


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


@contextmanager
def computing_on(name: str) -> Iterator[torch.device]:
    """The device, with one CPU thread and no subnormal numbers.

    Batches are too small to share between threads, and one thread gives the same sums whatever the number of cores.
    Weight decay drives unused weights into the subnormal range, where arithmetic is many times slower.
    """
    try:
        device = torch.empty(0, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"PyTorch cannot use the device {name!r} on this machine. Use --device cpu.") from error
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    try:
        yield device
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)
