"""The files that `export` writes. docs/exports.md describes each format."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from mirgraph.errors import InputError
from mirgraph.ingest.biology import Biology
from mirgraph.ml.dataset import COLUMNS, Dataset
from mirgraph.ml.subgraphs import Subgraphs
from mirgraph.tables import delimited, read_delimited, write_text

DATASET_FORMAT = 1


def write_dataset(data: Dataset, folder: Path) -> None:
    """A TSV file for each table, and a manifest."""
    for name, rows in data.tables().items():
        write_text(folder / f"{name}.tsv", [delimited(COLUMNS[name], rows)])
    for name, values in data.given.items():
        np.save(folder / f"{name}.npy", values, allow_pickle=False)
    write_text(folder / "biology.json", [json.dumps({name: found._asdict() for name, found in data.biology.items()})])
    manifest = {
        "format": DATASET_FORMAT,
        "fingerprint": data.fingerprint(),
        "tables": list(COLUMNS),
        "biology": "biology.json",
        "similarities": sorted(data.given),
        "digests": data.digests,
        "mirnas": data.mirnas,
        "diseases": data.diseases,
    }
    write_text(folder / "dataset.json", [json.dumps(manifest, indent=1, ensure_ascii=False)])


def read_dataset(folder: Path) -> Dataset:
    """What `write_dataset` wrote. The reports and the biology are optional."""
    try:
        manifest = json.loads((folder / "dataset.json").read_text(encoding="utf-8"))
        if manifest["format"] > DATASET_FORMAT:
            raise InputError(f"{folder} was exported by a newer mirgraph. Upgrade to read it.")
        names = manifest.get("tables") or [name for name in COLUMNS if name != "reports"]
        tables = {name: read_delimited(folder / f"{name}.tsv")[1:] for name in names}
        biology = json.loads((folder / manifest["biology"]).read_bytes()) if "biology" in manifest else {}
        given = {name: np.load(folder / f"{name}.npy") for name in manifest["similarities"]}
        return replace(
            Dataset.from_tables(tables, manifest["mirnas"], manifest["diseases"]),
            given=given,
            digests=manifest["digests"],
            biology={name: Biology(**found) for name, found in biology.items()},
        )
    except (OSError, ValueError, LookupError, TypeError, EOFError) as error:
        raise InputError(
            f"{folder} is not a whole data set ({error}). Make one with `mirgraph export dataset`."
        ) from error


def write_similarity(values: np.ndarray, names: list[str], path: Path) -> None:
    """A square TSV matrix with names along both edges."""
    numbers = "\t%.6g" * len(names) + "\n"
    labels = [delimited([name], [])[:-1] for name in names]
    lines = (label + numbers % tuple(row) for label, row in zip(labels, values.tolist(), strict=True))
    write_text(path, [delimited(["name", *names], []), *lines])


def subgraph_records(batches: Iterable[Subgraphs], data: Dataset) -> Iterator[dict[str, Any]]:
    """Each subgraph under PyTorch Geometric's field names, with every edge in both directions."""
    names = data.mirnas + data.diseases
    for part in (part for batch in batches for part in batch.split()):
        mirna, disease = part["entity"][:2]
        yield {
            "mirna": names[mirna],
            "disease": names[disease],
            "y": int(data.signs[mirna, disease - len(data.mirnas)]),
            "nodes": [names[entity] for entity in part["entity"].tolist()],
            "z": part["label"].tolist(),
            "edge_index": np.hstack([part["edges"], part["edges"][::-1]]).tolist(),
            "edge_attr": part["sign"].tolist() * 2,
        }


def write_subgraphs(records: Iterable[dict[str, Any]], path: Path) -> None:
    """JSON Lines, a subgraph a line."""
    write_text(path, (json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n" for record in records))


def to_pyg(record: dict[str, Any], hops: int) -> Any:
    """A subgraph as a `torch_geometric.data.Data`, with its one-hot labels as `x`."""
    import torch
    from torch_geometric.data import Data

    tensors = {key: torch.tensor(record[key], dtype=torch.long) for key in ("y", "z", "edge_index", "edge_attr")}
    return Data(x=torch.eye(6 * hops)[tensors["z"]], **(record | tensors))
