"""What the PyTorch models share: a device, a seed, and full-batch training."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import torch

from mirgraph.errors import InputError
from mirgraph.ml.models.base import Settings, setting


@dataclass(frozen=True)
class AdamSettings(Settings):
    epochs: int = setting(100, low=1)
    rate: float = setting(0.01, low=1e-9, high=1)
    decay: float = setting(0.0, high=1)


def minimise(network: torch.nn.Module, loss: Callable[[], torch.Tensor], settings: AdamSettings) -> None:
    """A step of Adam for each epoch. The network is left ready to predict."""
    optimiser = torch.optim.Adam(network.parameters(), lr=settings.rate, weight_decay=settings.decay, fused=True)
    for _ in range(settings.epochs):
        optimiser.zero_grad()
        loss().backward()
        optimiser.step()
    network.eval().requires_grad_(False)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """For libraries that draw from the global generators. The caller's own draws go on undisturbed."""
    state = random.getstate()
    with torch.random.fork_rng(devices=[]):
        random.seed(seed)
        torch.manual_seed(seed)
        try:
            yield
        finally:
            random.setstate(state)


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
