"""The commands."""

import logging
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Context, Option

import mirgraph
from mirgraph import cypher
from mirgraph.cli.options import Device, FormatOption, Output, PairsFile, Seed, WorkspaceOption, assignments
from mirgraph.cli.output import is_for_reading, show

if TYPE_CHECKING:
    from mirgraph.api import Mirgraph

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
db = typer.Typer(no_args_is_help=True, help="Start or stop the workspace's Neo4j, or open Neo4j Browser.")
export = typer.Typer(no_args_is_help=True, help="Write out subgraphs, similarities, the data set or unplaced names.")
runs = typer.Typer()
app.add_typer(runs, name="runs")
app.add_typer(export, name="export")
app.add_typer(db, name="db")
log = logging.getLogger(__name__)

Folder = Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write to.")]


def connect(context: Context, workspace: Path | None) -> "Mirgraph":
    """`--workspace` may stand before the command or after it."""
    return context.with_resource(mirgraph.Mirgraph(workspace or context.obj))


def show_version(wanted: bool) -> None:
    if wanted:
        print(mirgraph.__version__)
        raise typer.Exit


@app.callback()
def root(
    context: Context,
    workspace: WorkspaceOption = None,
    version: Annotated[bool, Option("--version", callback=show_version, help="Print the version.")] = False,
) -> None:
    """A miRNA-disease knowledge graph in Neo4j, with predictions of involvement, direction and evidence type."""
    context.obj = workspace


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
        show(graph.predict(top=10), form, output)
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
    """Load every source, train every model and write the predictions back."""
    show(connect(context, workspace).build(folder, seed=seed, device=device), form, output)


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
        sources = sources.drop(columns="file").assign(sha256=[digest[:8] for digest in sources["sha256"]])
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


@app.command()
def train(
    context: Context,
    model: Annotated[str | None, Argument(help="sgnnmd or weighttdaign. By default, both.")] = None,
    settings: Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a setting.")] = None,
    seed: Seed = 0,
    device: Device = "cpu",
    form: FormatOption = None,
    output: Output = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Train a model on the graph and save it as a run."""
    graph = connect(context, workspace)
    show(graph.train(model and model.lower(), assignments(settings), seed=seed, device=device), form, output)


@app.command()
def predict(
    context: Context,
    model: Annotated[str | None, Option(help="A model or a run's id. By default, all models together.")] = None,
    disease: Annotated[str | None, Option(help="A name, a synonym or a MeSH id.")] = None,
    mirna: Annotated[str | None, Option(help="Such as hsa-mir-21 or miR-21-5p.")] = None,
    pairs: PairsFile = None,
    top: Annotated[int, Option(help="How many pairs.")] = 20,
    per_disease: Annotated[bool, Option("--per-disease", help="Give --top pairs for each disease.")] = False,
    write: Annotated[bool, Option("--write", help="Store them in the graph. Alone, it implies --per-disease.")] = False,
    device: Annotated[str | None, Option(help="Run the model there (cpu, cuda), not its stored answers.")] = None,
    form: FormatOption = None,
    output: Output = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Rank the pairs that are not yet known, or score a file of pairs."""
    table = connect(context, workspace).predict(
        model=model and model.lower(),
        disease=disease,
        mirna=mirna,
        pairs=pairs,
        top=top,
        per_disease=per_disease,
        write=write,
        device=device,
    )
    show(table, form, output)


@runs.callback(invoke_without_command=True)
def list_runs(
    context: Context, form: FormatOption = None, output: Output = None, workspace: WorkspaceOption = None
) -> None:
    """List the trained models, or drop one. A stale run's data has changed since."""
    context.obj = workspace or context.obj
    if context.invoked_subcommand is None:
        table = connect(context, workspace).runs()
        show(table.drop(columns="settings") if is_for_reading(form, output) else table, form, output)


@runs.command()
def drop(context: Context, run: Annotated[str, Argument(metavar="ID")], workspace: WorkspaceOption = None) -> None:
    """Remove a run, with its predictions and its files."""
    connect(context, workspace).drop_run(run)
    log.info("Dropped %s.", run)


@export.command()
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


@export.command()
def similarity(context: Context, output: Folder, workspace: WorkspaceOption = None) -> None:
    """Each miRNA and disease similarity as a TSV matrix."""
    connect(context, workspace).export_similarity(output)
    log.info("Wrote %s.", output)


@export.command()
def dataset(context: Context, output: Folder, workspace: WorkspaceOption = None) -> None:
    """The associations, signed edges, typed triples and disease tree as TSV tables."""
    connect(context, workspace).export_dataset(output)
    log.info("Wrote %s.", output)


@export.command()
def unplaced(
    context: Context, form: FormatOption = None, output: Output = None, workspace: WorkspaceOption = None
) -> None:
    """The disease names, miRNA names and gene symbols that no vocabulary has."""
    show(connect(context, workspace).query("unplaced"), form, output)


@db.command()
def start(context: Context, workspace: WorkspaceOption = None) -> None:
    """Start Neo4j. Any command that needs it does so too."""
    address = connect(context, workspace).start()
    print(f"Neo4j is up at {address.uri}, for user {address.username}. The password is in {address.password_source}")


@db.command()
def stop(context: Context, workspace: WorkspaceOption = None) -> None:
    """Stop the workspace's Neo4j. A server at NEO4J_URI is left alone."""
    log.info("Stopped Neo4j." if connect(context, workspace).stop() else "This workspace's Neo4j is not running.")


@db.command()
def browser(context: Context, workspace: WorkspaceOption = None) -> None:
    """Open Neo4j Browser on the graph."""
    import webbrowser

    address = connect(context, workspace).start()
    print(f"Open {address.browser_url}\nSign in as {address.username}. The password is in {address.password_source}")
    webbrowser.open(address.browser_url)
