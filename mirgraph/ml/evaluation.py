"""Models compared on the same folds, beside the plain baselines."""

import json
import logging
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import joblib
import pandas as pd

from mirgraph.errors import InputError, check_choice
from mirgraph.ml import metrics
from mirgraph.ml.dataset import Dataset
from mirgraph.ml.models import PLAIN, model_class, own_class
from mirgraph.ml.models.base import TASKS, Model
from mirgraph.ml.trial import Candidate, Outcome, Protocol
from mirgraph.progress import track

INNER_FOLDS = 3
"""How many folds of the training data judge each point of a grid."""

Grid = Mapping[str, Sequence[Any]]
log = logging.getLogger(__name__)


class Evaluation(NamedTuple):
    table: pd.DataFrame
    """A row for each model."""
    scores: pd.DataFrame | None
    """Every held-out prediction, if they were asked for."""
    search: pd.DataFrame
    """With a grid, each point's figure inside each fold's training data."""


def candidates(
    models: Iterable[str | type[Model]], task: str, settings: Mapping[str, Any], grid: Grid
) -> list[list[Candidate]]:
    """Each model, then each plain baseline: itself at every point of the grid, with the settings that it has."""
    check_choice("task", task, TASKS)
    classes = dict(map(_named, models))
    for name, model in classes.items():
        if task not in getattr(model, "tasks", ()):
            raise InputError(
                f"{name} does not answer the task {task}. Its tasks: {', '.join(getattr(model, 'tasks', ()))}."
            )
    for option in [*settings, *grid]:
        check_choice(
            "setting", option, dict.fromkeys(key for model in classes.values() for key in vars(model.defaults))
        )
    classes |= {name: model_class(name) for name in PLAIN if task in model_class(name).tasks}
    found = []
    for name, model in classes.items():
        choices = {option: [value] for option, value in settings.items()} | dict(grid)
        own = {option: values for option, values in choices.items() if option in vars(model.defaults)}
        found.append([Candidate(name, model, dict(zip(own, point, strict=True))) for point in product(*own.values())])
        for candidate in found[-1]:
            model(candidate.settings)
    return found


def evaluate(
    data: Dataset,
    models: Sequence[Sequence[Candidate]],
    protocol: Protocol,
    *,
    repeats: int = 1,
    seed: int = 0,
    keep: bool = False,
) -> Evaluation:
    """Each repeat has the next seed, for its folds and its models. The work is spread as `in_parallel` has set."""
    data, protocol = replace(data, extractor=None), _checked(protocol, data)
    if repeats < 1 or protocol.k < 1:
        raise InputError("--repeats and -k must be at least 1.")
    folds = list(product(range(seed, seed + repeats), range(protocol.split.folds)))
    search = _search(data, models, protocol, folds)
    best = search.loc[search["chosen"]].set_index(["model", "seed", "fold"])["point"]
    trials = [(points[best.get((points[0].name, *fold), 0)], *fold) for points in models for fold in folds]
    jobs = [joblib.delayed(protocol.run)(candidate, data, number, seed, keep) for candidate, seed, number in trials]
    done = zip(trials, _run(jobs, "Evaluating"), strict=True)
    outcomes = {(candidate.name, *fold): outcome for (candidate, *fold), outcome in done if outcome}
    if not outcomes:
        raise InputError(f"No held-out pair has a {protocol.task} to score. The data is too small for this split.")
    scores = {key: outcome.scores for key, outcome in outcomes.items()}
    return Evaluation(
        _summary(outcomes, protocol),
        pd.concat(scores, names=["model", "seed", "fold"]).reset_index([0, 1, 2]).reset_index(drop=True)
        if keep
        else None,
        search.drop(columns="point"),
    )


@contextmanager
def in_parallel(jobs: int | None, cluster: str | None = None) -> Iterator[None]:
    """On so many processes, by default one for each core; or on the Dask scheduler at an address, or a `local` one."""
    if jobs is not None and jobs < 1 and jobs != -1:
        raise InputError(f"--jobs must be at least 1, not {jobs}.")
    if cluster is None:
        with joblib.parallel_config(n_jobs=jobs or -1, max_nbytes=None), warnings.catch_warnings():
            # joblib takes a worker's import of PyTorch for a leak, and replaces the worker. No job is lost.
            warnings.filterwarnings("ignore", "A worker stopped")
            yield
        return
    try:
        from distributed import Client

        local = {"n_workers": joblib.effective_n_jobs(jobs or -1), "threads_per_worker": 1, "dashboard_address": None}
        client = Client(**local, host="127.0.0.1") if cluster == "local" else Client(cluster, timeout=10)
    except ImportError as error:
        raise InputError("--cluster needs Dask. Install it with `pip install 'dask[distributed]'`.") from error
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {cluster}. Give its address, or `local`.") from error
    with client, joblib.parallel_config(backend="dask", n_jobs=-1):
        yield


def _named(model: str | type[Model]) -> tuple[str, type[Model]]:
    if not isinstance(model, str):
        return model.__name__, model
    return (model, own_class(model)) if ":" in model else (model.lower(), model_class(model.lower()))


def _checked(protocol: Protocol, data: Dataset) -> Protocol:
    split = protocol.split.checked(data)
    if split.name == "triples" and protocol.task != "link":
        raise InputError("--split triples goes with --task link. For the direction or the type, hold out pairs.")
    labels = {
        "link": data.triples if split.name == "triples" else data.known,
        "direction": data.signs,
        "type": data.typed,
    }
    if not labels[protocol.task].any():
        raise InputError(f"This data has no {protocol.task if protocol.task != 'link' else 'triple'}s to predict.")
    if split.cutoff:
        log.info("Training on PMIDs up to %s.", f"{split.cutoff:,}")
    return replace(protocol, split=split)


def _run(jobs: list[Any], description: str) -> list[Any]:
    return list(track(joblib.Parallel(return_as="generator")(jobs), description, len(jobs))) if jobs else []


def _search(
    data: Dataset, models: Sequence[Sequence[Candidate]], protocol: Protocol, folds: list[tuple[int, int]]
) -> pd.DataFrame:
    """Nested: each outer fold chooses its own settings, on folds of its own training data."""
    points = [(at, candidate) for grid in models if len(grid) > 1 for at, candidate in enumerate(grid)]
    inner = range(min(INNER_FOLDS, protocol.split.folds))
    trials = list(product(points, folds, inner))
    jobs = [joblib.delayed(protocol.rehearse)(each, data, fold, at, seed) for (_, each), (seed, fold), at in trials]
    keys = ["model", "seed", "fold", "point", "settings"]
    rows = [(each.name, *fold, at, json.dumps(each.settings)) for (at, each), fold, _ in trials]
    table = pd.DataFrame(rows, columns=keys).assign(**{protocol.headline: _run(jobs, "Searching the grid")})
    table = table.groupby(keys, as_index=False).mean()
    ranks = table.groupby(keys[:3])[protocol.headline].rank(method="first", ascending=False, na_option="bottom")
    return table.assign(chosen=ranks == 1)


def _summary(outcomes: dict[tuple[Any, ...], Outcome], protocol: Protocol) -> pd.DataFrame:
    """Means over folds with their margins, and the paired lead over the best plain baseline."""
    figures = pd.DataFrame([each.figures for each in outcomes.values()], pd.MultiIndex.from_tuples(outcomes))
    by_model = {name: figures.xs(name) for name in figures.index.unique(0)}
    headline, folds = protocol.headline, protocol.split.folds
    baseline = max((name for name in by_model if name in PLAIN), key=lambda name: by_model[name][headline].mean())
    rows = []
    for name, own in by_model.items():
        mine = [outcome for key, outcome in outcomes.items() if key[0] == name]
        seconds = sum(outcome.seconds for outcome in mine) / len(own.index.unique(0))
        lead = own[headline] - by_model[baseline][headline]
        row = {"model": name, "task": protocol.task, "split": protocol.split.name, "seconds": round(seconds, 2)}
        row |= own.mean().to_dict()
        if protocol.task != "link":
            row["ece"] = metrics.calibration_error(pd.concat([outcome.reliability for outcome in mine]))
        row |= {"baseline": baseline, "lead": lead.mean(), "lead_margin": metrics.margin(lead.to_numpy(), folds)}
        rows.append(row | {f"{metric}_margin": metrics.margin(own[metric].to_numpy(), folds) for metric in own})
    return pd.DataFrame(rows).round(4)
