"""Commands that answer a biologist's questions."""

import logging
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Context, Option

from mirgraph.cli import answers
from mirgraph.cli.options import FormatOption, Kind, Output, WorkspaceOption, assignments, connect
from mirgraph.cli.output import is_for_reading, show
from mirgraph.tables import PICTURES

app = typer.Typer()
log = logging.getLogger(__name__)

TableOrPicture = Annotated[
    Path | None,
    Option("--output", "-o", metavar="FILE", help="The table; or a picture, if it ends in .png, .svg or .pdf."),
]
RunOption = Annotated[str | None, Option(help="A model or a run's id. By default, the ensemble.")]
Rows = Annotated[int, Option(min=1, help="How many rows to print. A file or a chosen format gets all.")]
Fdr = Annotated[float, Option(help="The adjusted p-value up to which a row is significant.")]
Columns = Annotated[
    list[str] | None,
    Option("--column", metavar="KEY=HEADING", help="Say which column is the mirna, the change or the fdr."),
]


@app.command("show")
def show_name(
    context: Context,
    name: Annotated[list[str], Argument(metavar="NAME", help="A miRNA, a disease or a gene.")],
    kind: Kind = None,
    top: Annotated[int, Option(min=1, help="How many predictions, and how many known rows to print.")] = 15,
    model: RunOption = None,
    form: FormatOption = None,
    output: Output = None,
    workspace: WorkspaceOption = None,
) -> None:
    """What is known of a miRNA, disease or gene, and what is predicted."""
    table = connect(context, workspace).show(" ".join(name), kind=kind, top=top, model=model)
    answers.known_and_predicted(table, top) if is_for_reading(form, output) else show(table, form, output)


@app.command()
def explain(
    context: Context,
    mirna: str,
    disease: Annotated[list[str], Argument(metavar="DISEASE")],
    model: Annotated[str | None, Option(help="The id of a run of the ensemble. By default, the newest.")] = None,
    form: FormatOption = None,
    output: TableOrPicture = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Why a pair scores as it does, with the papers; -o can draw its subgraph."""
    picture, output = _apart(output)
    table = connect(context, workspace).explain(mirna, " ".join(disease), model=model, plot=picture)
    answers.explanation(table) if is_for_reading(form, output) else show(table, form, output)


@app.command()
def annotate(
    context: Context,
    file: Annotated[Path, Argument(help="A table from DESeq2, edgeR or limma, or a list of names.")],
    disease: Annotated[str | None, Option(help="Without it, the diseases are ranked.")] = None,
    by: Annotated[str, Option(help="Rank the diseases by enrichment, or by agreement in direction.")] = "enrichment",
    fdr: Fdr = 0.05,
    column: Columns = None,
    top: Rows = 30,
    model: RunOption = None,
    form: FormatOption = None,
    output: Output = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Mark each miRNA of an experiment: agrees, contradicts, known or new."""
    graph = connect(context, workspace)
    table = graph.annotate(file, disease, by=by.lower(), fdr=fdr, columns=assignments(column), model=model)
    if not is_for_reading(form, output):
        show(table, form, output)
    elif disease is None:
        answers.tests(table.drop(columns=["p", "p_agreement"]), top)
    else:
        answers.annotation(table)


@app.command()
def enrich(
    context: Context,
    mirnas: Annotated[
        list[str] | None, Argument(metavar="MIRNA...", help="Such as miR-21-5p, or mir-21 for both arms.")
    ] = None,
    file: Annotated[
        Path | None, Option(help="Take a list of names, or a table's significant rows, from this file.")
    ] = None,
    fdr: Fdr = 0.05,
    column: Columns = None,
    top: Rows = 20,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw the top pathways.")] = None,
    form: FormatOption = None,
    output: TableOrPicture = None,
    workspace: WorkspaceOption = None,
) -> None:
    """The pathways that these miRNAs target more than other miRNAs do."""
    picture, output = _apart(output)
    graph = connect(context, workspace)
    table = graph.enrich(*mirnas or [], results=file, fdr=fdr, columns=assignments(column), plot=plot or picture)
    if is_for_reading(form, output):
        answers.tests(table[["pathway", "hits", "expected", "mirnas", "p", "fdr"]], top)
    else:
        show(table, form, output)


@app.command()
def report(
    context: Context,
    disease: Annotated[list[str], Argument(metavar="DISEASE")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The HTML file to write.")],
    top: Annotated[int, Option(min=1, help="How many predictions.")] = 50,
    model: RunOption = None,
    workspace: WorkspaceOption = None,
) -> None:
    """One page on a disease, which works offline and can be sent on."""
    connect(context, workspace).report(" ".join(disease), output, top=top, model=model)
    log.info("Wrote %s.", output)


def _apart(output: Path | None) -> tuple[Path | None, Path | None]:
    """The picture's place and the table's."""
    return (output, None) if output and output.suffix.lower() in PICTURES else (None, output)
