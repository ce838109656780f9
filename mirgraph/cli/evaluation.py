"""Commands that compare models."""

import logging
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Context, Option

from mirgraph.cli import views
from mirgraph.cli.options import (
    Cluster,
    Cutoff,
    Device,
    Folder,
    FormatOption,
    Jobs,
    Output,
    Repeats,
    Seed,
    SettingsOption,
    WorkspaceOption,
    assignments,
    connect,
)
from mirgraph.ml.models import MODELS

log = logging.getLogger(__name__)
app = typer.Typer()


@app.command()
def evaluate(
    context: Context,
    task: Annotated[str, Option(help="direction, type or link.")],
    models: Annotated[
        list[str] | None, Argument(metavar="[MODEL]...", help=f"package.module:Class, or: {', '.join(MODELS)}.")
    ] = None,
    split: Annotated[str, Option(help="siblings, pairs, triples, new-mirna, new-disease or time.")] = "siblings",
    dataset: Annotated[
        str, Option(metavar="NAME|DIR", help="graph, sgnnmd, mda-v2.0-4, mda-v3.2-3 or an export.")
    ] = "graph",
    folds: Annotated[int, Option(help="A split by time has one.")] = 5,
    repeats: Repeats = 1,
    seed: Seed = 0,
    cutoff: Cutoff = None,
    k: Annotated[int, Option("-k", help="For the recall among each disease's best k.")] = 20,
    settings: SettingsOption = None,
    grid: Annotated[
        list[str] | None, Option(metavar="KEY=A,B", help="Choose a setting inside each training fold.")
    ] = None,
    both_signs: Annotated[
        bool, Option("--both-signs", help="Only the signed pairs of miRNAs that have both signs.")
    ] = False,
    min_types: Annotated[int, Option(min=0, help="Only miRNAs and diseases that appear in so many types.")] = 0,
    biology: Annotated[bool, Option(help="Give the models miRBase's and miRTarBase's facts, where at hand.")] = True,
    scores: Annotated[
        Path | None, Option(metavar="FILE", help="Write every held-out prediction, as TSV or CSV.")
    ] = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw ROC, precision-recall and reliability curves.")
    ] = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    device: Device = "cpu",
    form: FormatOption = None,
    output: Output = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Score models on held-out data, beside the plain baselines."""
    table = connect(context, workspace).evaluate(
        *models or [],
        task=task.lower(),
        split=split.lower(),
        dataset=dataset,
        folds=folds,
        repeats=repeats,
        seed=seed,
        cutoff=cutoff,
        k=k,
        settings=assignments(settings),
        grid={key: str(values).strip("[]").split(",") for key, values in assignments(grid).items()},
        both_signs=both_signs,
        min_types=min_types,
        biology=biology,
        scores=scores,
        plot=plot,
        jobs=jobs,
        cluster=cluster,
        device=device,
    )
    views.results(table, form, output)


@app.command()
def experiment(
    context: Context,
    name: Annotated[
        str,
        Argument(
            help="sgnnmd-table, weighttdaign-table, ablation, hops, k, masking, tsne, curves, grid or case-study."
        ),
    ],
    output: Folder = Path("experiments"),
    dataset: Annotated[str | None, Option(metavar="NAME|DIR", help="By default, the paper's.")] = None,
    repeats: Repeats = 1,
    seed: Seed = 0,
    cutoff: Cutoff = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    form: FormatOption = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Run one of the papers' experiments, without its leak, and draw it."""
    table = connect(context, workspace).experiment(
        name.lower(), output, dataset=dataset, repeats=repeats, seed=seed, cutoff=cutoff, jobs=jobs, cluster=cluster
    )
    views.results(table, form, None)
    log.info("Wrote %s.tsv and .png in %s.", name.lower(), output)
