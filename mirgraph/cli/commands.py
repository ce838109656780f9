"""All commands under one program."""

from typing import Annotated

import typer
from typer import Context, Option

import mirgraph
from mirgraph.cli import db, evaluation, export, loading, models, questions
from mirgraph.cli.options import WorkspaceOption

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for group in (loading, questions, models, evaluation):
    app.add_typer(group.app)
app.add_typer(models.runs, name="runs")
app.add_typer(export.app, name="export")
app.add_typer(db.app, name="db")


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
