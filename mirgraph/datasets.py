"""The data sets that models are evaluated on: the graph, an export of it, or a published benchmark."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from mirgraph.errors import InputError
from mirgraph.graphdb import export
from mirgraph.graphdb.database import Database
from mirgraph.ingest import benchmarks as published
from mirgraph.ingest.biology import Biology, describe
from mirgraph.ingest.sources import Unavailable, find_files, read_files
from mirgraph.ml import formats
from mirgraph.ml.benchmarks import read_signed, read_typed
from mirgraph.ml.dataset import Dataset
from mirgraph.ml.molecular import Recipe, by_sequence
from mirgraph.workspace import cache_folder

log = logging.getLogger(__name__)


def load(name: str | Path, connect: Callable[[], Database], has_graph: bool, biology: bool) -> Dataset:
    """Without `biology`, nothing from miRBase or miRTarBase is in it, beyond what a benchmark's authors put there."""
    if name in published.BENCHMARKS:
        data = _benchmark(str(name))
        return _with_biology(data, _biology(data.mirnas, connect, has_graph)) if biology else data
    if name != "graph" and not Path(name).is_dir():
        choices = ", ".join(published.BENCHMARKS)
        raise InputError(f"There is no data set {str(name)!r}. Name graph, {choices}, or an exported folder.")
    data = export.read_dataset(connect()) if name == "graph" else formats.read_dataset(Path(name))
    return data if biology else replace(data, biology={}, given={}, digests={})


def filtered(data: Dataset, both_signs: bool, min_types: int) -> Dataset:
    """The papers' kinds of data set, each in one pass. Both filters look at all labels, as the papers' did."""
    if both_signs:
        data = data.without(np.argwhere(data.signs == 0))
        data = data.where(np.ptp(data.signs, axis=1) == 2, data.known.any(axis=0)).studied()
    if min_types:
        data = data.without(np.argwhere(~data.typed.any(axis=2)))
        data = data.where(*(data.typed.any(axis=axis).sum(axis=1) >= min_types for axis in (1, 0))).studied()
    if not data.known.any():
        raise InputError("No pair passes the filters. Drop --both-signs, or lower --min-types.")
    sizes = (f"{count:,}" for count in (data.known.sum(), *data.known.shape))
    log.info("The data has %s pairs of %s miRNAs and %s diseases.", *sizes)
    return data


def _benchmark(name: str) -> Dataset:
    folder = published.locate(name)
    try:
        return (read_signed if name == "sgnnmd" else read_typed)(folder)
    except (OSError, ValueError, LookupError, StopIteration) as error:
        raise InputError(f"{folder} does not hold the authors' files, whole and unchanged ({error!r}).") from error


def _biology(mirnas: list[str], connect: Callable[[], Database], has_graph: bool) -> dict[str, Biology]:
    """From the files in `MIRGRAPH_DATA`, or else from the workspace's graph. Nothing is downloaded for it."""
    records, folder = [], os.environ.get("MIRGRAPH_DATA", "")
    for source in ("mirbase", "mirtarbase") if folder else ():
        with suppress(Unavailable):
            records += read_files(source, find_files(source, Path(folder)))[0].records
    if records or not has_graph:
        return describe(mirnas, records)
    return export.read_biology(connect(), mirnas)


def _with_biology(data: Dataset, found: dict[str, Biology]) -> Dataset:
    own = {name: found[name] for name in data.mirnas if name in found}
    hairpins = [own[name].hairpin if name in own else None for name in data.mirnas]
    with_targets = sum(bool(each.targets) for each in own.values())
    log.info("Added the sequences of %s miRNAs and the targets of %s.", sum(map(bool, hairpins)), with_targets)
    if any(hairpins) and "mirna_sequence" not in data.given:
        values = Recipe(by_sequence, (hairpins,)).result(cache_folder() / "similarities")
        data = replace(data, given=data.given | {"mirna_sequence": values})
    return replace(data, biology=own)
