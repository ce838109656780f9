"""Commands that fill the graph, and that read it as it is."""

import logging
import shlex
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Context, Option

from mirgraph import cypher
from mirgraph.cli import views
from mirgraph.cli.options import Device, FormatOption, Output, Seed, WorkspaceOption, assignments, connect
from mirgraph.cli.output import fitted, is_for_reading, show

log = logging.getLogger(__name__)
app = typer.Typer()


@app.command()
def demo(
    context: Context,
    seed: Seed = 0,
    device: Device = "cpu",
    form: FormatOption = None,
    output: Output = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Load, train and predict on fictitious data, apart from your own graph."""
    with connect(context, workspace).demo(seed=seed, device=device) as graph:
        views.predictions(graph.predict(top=10), form, output)
        graph.stop()
    folder = shlex.quote(str(graph.workspace.path))
    log.info("All of that is fictitious. To explore it:\n  mirgraph --workspace %s db browser", folder)


@app.command()
def build(
    context: Context,
    folder: Annotated[
        Path | None, Option("--from", metavar="DIR", help="Read the sources there; download nothing.")
    ] = None,
    seed: Seed = 0,
    device: Device = "cpu",
    form: FormatOption = None,
    output: Output = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Load every source, train the ensemble and both papers' models, and write the predictions back."""
    views.runs(connect(context, workspace).build(folder, seed=seed, device=device), form, output)


@app.command()
def ingest(
    context: Context,
    source: Annotated[
        str, Argument(help="hmdd, mesh, mirbase, mirtarbase, humannet, genes, pathways, mircancer, table or mapping.")
    ],
    files: Annotated[list[Path] | None, Argument(help="Text, gzip or xlsx. By default, downloaded.")] = None,
    column: Annotated[list[str] | None, Option(metavar="KEY=HEADING", help="For a table: mirna=Probe.")] = None,
    form: FormatOption = None,
    output: Output = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Load a source into the graph, all or nothing."""
    show(connect(context, workspace).ingest(source.lower(), *files or [], columns=assignments(column)), form, output)


@app.command()
def remove(
    context: Context,
    source: str,
    release: Annotated[str | None, Argument(help="Needed if several are loaded; `status` lists them.")] = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Take a source out of the graph."""
    connect(context, workspace).remove(source.lower(), release)


@app.command()
def status(
    context: Context, form: FormatOption = None, output: Output = None, workspace: WorkspaceOption = None
) -> None:
    """List the sources that are loaded."""
    graph = connect(context, workspace)
    sources = graph.status()
    log.info("Workspace %s, Neo4j at %s", graph.workspace.path, graph.start().uri)
    if sources.empty:
        log.info("Nothing is loaded. Start with `mirgraph build` or `mirgraph ingest`.")
    if is_for_reading(form, output):
        fitted(sources.drop(columns=["file", "credit"]).assign(sha256=[digest[:8] for digest in sources["sha256"]]))
    else:
        show(sources, form, output)


@app.command()
def query(
    context: Context,
    text: Annotated[str, Argument(metavar="CYPHER|NAME", help=f"Cypher, or one of: {', '.join(cypher.names())}.")],
    param: Annotated[list[str] | None, Option(metavar="KEY=VALUE", help="A parameter: JSON, or else text.")] = None,
    write: Annotated[bool, Option("--write", help="Let the query change the graph.")] = False,
    form: FormatOption = None,
    output: Output = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Run a query, read-only unless --write is given."""
    show(connect(context, workspace).query(text, assignments(param), write=write), form, output)
