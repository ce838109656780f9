"""Options that several commands share."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import mirgraph
from mirgraph.errors import InputError

if TYPE_CHECKING:
    from mirgraph.api import Mirgraph


class Format(StrEnum):
    table = "table"
    tsv = "tsv"
    csv = "csv"
    json = "json"


WorkspaceOption = Annotated[
    Path | None,
    typer.Option("--workspace", metavar="DIR", help="Folder of the database and models; or set MIRGRAPH_WORKSPACE."),
]
FormatOption = Annotated[
    Format | None,
    typer.Option("--format", case_sensitive=False, help="By default a table, or what the name after -o ends in."),
]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the table to this file.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed and data give the same predictions.")]
Device = Annotated[str, typer.Option(help="Where PyTorch models run: cpu or cuda.")]
PairsFile = Annotated[Path | None, typer.Option(metavar="FILE", help="A table with the columns mirna and disease.")]
Folder = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")]
SettingsOption = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a setting.")]
Kind = Annotated[
    str | None, typer.Option("--as", metavar="KIND", help="mirna, disease or gene, if the name could be two.")
]
Repeats = Annotated[int, typer.Option(help="So many times over, each with the next seed.")]
Cutoff = Annotated[
    int | None,
    typer.Option(metavar="PMID", help="The last PMID to train on. By default, that of three quarters of the pairs."),
]
Jobs = Annotated[int | None, typer.Option(help="Processes. By default, one for each core.")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler, or on `local`.")]


def connect(context: typer.Context, workspace: Path | None) -> "Mirgraph":
    """`--workspace` may stand before the command or after it."""
    return context.with_resource(mirgraph.Mirgraph(workspace or context.obj))


def assignments(texts: list[str] | None) -> dict[str, Any]:
    """`KEY=VALUE` arguments. A value is JSON if it can be read as JSON, and otherwise text."""
    values = {}
    for text in texts or []:
        key, equals, value = text.partition("=")
        if not key or not equals:
            raise InputError(f"{text!r} should have the form KEY=VALUE.")
        try:
            values[key] = json.loads(value)
        except ValueError:
            values[key] = value
    return values
