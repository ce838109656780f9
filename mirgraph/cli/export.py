"""The `export` commands."""

import logging
from pathlib import Path
from typing import Annotated

import typer
from typer import Context, Option

from mirgraph.cli.options import Folder, FormatOption, Kind, Output, PairsFile, WorkspaceOption, connect
from mirgraph.cli.output import show

log = logging.getLogger(__name__)
app = typer.Typer(no_args_is_help=True, help="Write out model inputs, a neighbourhood or unplaced names.")


@app.command()
def subgraphs(
    context: Context,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The JSON Lines file to write.")],
    pairs: PairsFile = None,
    hops: Annotated[int, Option(help="1, 2 or 3.")] = 1,
    held_out: Annotated[Path | None, Option(metavar="FILE", help="Pairs whose edges no subgraph may hold.")] = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Labelled enclosing subgraphs of --pairs, or of all pairs that have a sign."""
    connect(context, workspace).export_subgraphs(output, pairs, hops=hops, held_out=held_out)
    log.info("Wrote %s.", output)


@app.command()
def similarity(context: Context, output: Folder, workspace: WorkspaceOption = None) -> None:
    """Each miRNA and disease similarity as a TSV matrix."""
    connect(context, workspace).export_similarity(output)
    log.info("Wrote %s.", output)


@app.command()
def dataset(context: Context, output: Folder, workspace: WorkspaceOption = None) -> None:
    """The associations, signed edges, typed triples and disease tree as TSV tables."""
    connect(context, workspace).export_dataset(output)
    log.info("Wrote %s.", output)


@app.command()
def graphml(
    context: Context,
    name: Annotated[list[str], typer.Argument(metavar="NAME", help="A miRNA, a disease or a gene.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The GraphML file to write.")],
    kind: Kind = None,
    workspace: WorkspaceOption = None,
) -> None:
    """A name's neighbourhood, for Cytoscape."""
    connect(context, workspace).export_graphml(" ".join(name), output, kind=kind)
    log.info("Wrote %s.", output)


@app.command()
def unplaced(
    context: Context, form: FormatOption = None, output: Output = None, workspace: WorkspaceOption = None
) -> None:
    """The disease names, miRNA names and gene symbols that no vocabulary has."""
    show(connect(context, workspace).query("unplaced"), form, output)
