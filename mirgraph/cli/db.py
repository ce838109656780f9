"""The `db` commands."""

import logging
from pathlib import Path
from typing import Annotated

import typer
from typer import Context

from mirgraph.cli.options import WorkspaceOption, connect

log = logging.getLogger(__name__)
app = typer.Typer(no_args_is_help=True, help="Start, stop, back up or restore the database, or open Neo4j Browser.")


@app.command()
def start(context: Context, workspace: WorkspaceOption = None) -> None:
    """Start Neo4j. Any command that needs it does so too."""
    address = connect(context, workspace).start()
    print(f"Neo4j is up at {address.uri}, for user {address.username}. The password is in {address.password_source}")


@app.command()
def stop(context: Context, workspace: WorkspaceOption = None) -> None:
    """Stop the workspace's Neo4j. A server at NEO4J_URI is left alone."""
    log.info("Stopped Neo4j." if connect(context, workspace).stop() else "This workspace's Neo4j is not running.")


@app.command()
def browser(context: Context, workspace: WorkspaceOption = None) -> None:
    """Open Neo4j Browser on the graph, with a guide of questions to click."""
    import webbrowser

    graph = connect(context, workspace)
    address = graph.start()
    if graph.own_server:
        log.info("Only the managed server has the guide. `mirgraph query --help` lists its queries.")
    elif not graph.server.has_guide():
        log.info("This server was started without the guide. To get it, run `mirgraph db stop` and then this again.")
    print(f"Open {address.browser_url}\nSign in as {address.username}. The password is in {address.password_source}")
    webbrowser.open(address.browser_url)


@app.command()
def backup(
    context: Context,
    file: Annotated[Path, typer.Argument(help="The zip file to write.")],
    workspace: WorkspaceOption = None,
) -> None:
    """Save the graph, your own additions and the trained models in one file."""
    connect(context, workspace).backup(file)
    log.info("Wrote %s.", file)


@app.command()
def restore(context: Context, file: Path, workspace: WorkspaceOption = None) -> None:
    """Fill an empty workspace from a backup."""
    connect(context, workspace).restore(file)
    log.info("Restored %s.", file)
