"""Commands that train models and ask them for predictions."""

import logging
from typing import Annotated

import typer
from typer import Argument, Context, Option

from mirgraph.cli import views
from mirgraph.cli.options import (
    Device,
    FormatOption,
    Output,
    PairsFile,
    Seed,
    SettingsOption,
    WorkspaceOption,
    assignments,
    connect,
)
from mirgraph.cli.output import show

log = logging.getLogger(__name__)
app = typer.Typer()
runs = typer.Typer()


@app.command()
def train(
    context: Context,
    model: Annotated[str | None, Argument(help="By default the ensemble; or sgnnmd, weighttdaign, tdrc, ...")] = None,
    settings: SettingsOption = None,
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
    model: Annotated[str | None, Option(help="A model or a run's id. By default, the ensemble.")] = None,
    disease: Annotated[str | None, Option(help="A name, a synonym or a MeSH id.")] = None,
    mirna: Annotated[str | None, Option(help="Such as hsa-mir-21 or miR-21-5p.")] = None,
    pairs: PairsFile = None,
    top: Annotated[int, Option(help="How many pairs.")] = 20,
    per_disease: Annotated[bool, Option("--per-disease", help="Give --top pairs for each disease.")] = False,
    by: Annotated[str, Option(help="score, or lift: what is specific to the disease.")] = "score",
    novel: Annotated[bool, Option("--novel", help="Leave out pairs known for a sibling or a related disease.")] = False,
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
        by=by.lower(),
        novel=novel,
        write=write,
        device=device,
    )
    views.predictions(table, form, output)


@runs.callback(invoke_without_command=True)
def list_runs(
    context: Context, form: FormatOption = None, output: Output = None, workspace: WorkspaceOption = None
) -> None:
    """List the trained models, or drop one. A stale run's data has changed since."""
    context.obj = workspace or context.obj
    if context.invoked_subcommand is None:
        views.runs(connect(context, workspace).runs(), form, output)


@runs.command()
def drop(context: Context, run: Annotated[str, Argument(metavar="ID")], workspace: WorkspaceOption = None) -> None:
    """Remove a run, with its predictions and its files."""
    connect(context, workspace).drop_run(run)
    log.info("Dropped %s.", run)
