import json
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from mirgraph import Mirgraph, MirgraphError, experiments
from mirgraph.datasets import filtered
from mirgraph.ml import evaluation
from mirgraph.ml.formats import write_dataset
from mirgraph.ml.models.base import Model, Settings, setting
from mirgraph.ml.splits import Split
from mirgraph.ml.trial import Protocol
from tests.samples import planted_dataset, random_dataset, reported

DATA = planted_dataset()


def evaluate(*models, **options):
    return Mirgraph().evaluate(*models, **{"dataset": DATA, "jobs": 1} | options).set_index("model")


@pytest.mark.parametrize(("task", "split"), [("direction", "siblings"), ("link", "triples"), ("link", "time")])
def test_the_scores_file_gives_the_tables_figures(task, split, tmp_path):
    options = {"scores": tmp_path / "scores.csv", "plot": tmp_path / "curves.png"}
    table = evaluate("tdrc", task=task, split=split, repeats=2, **options)
    scores = pd.read_csv(options["scores"])
    assert list(table.index) == [
        "tdrc",
        *(["degrees"] if task == "link" else ["commonest", "disease-commonest", "identity"]),
    ]
    assert not scores.drop(columns=["fold", "label", "score"]).duplicated().any()
    if split != "time":
        assert len(scores) == 2 * len(table) * (DATA.typed.size if task == "link" else np.count_nonzero(DATA.signs))
    folds = scores.groupby(["model", "seed", "fold"])
    for column, metric in (
        ("auc", roc_auc_score),
        ("average_precision" if task == "link" else "aupr", average_precision_score),
    ):
        figures = folds.apply(lambda rows, metric=metric: metric(rows["label"], rows["score"])).groupby("model").mean()
        assert table[column].to_dict() == pytest.approx(figures.to_dict(), abs=1e-4)
    headline = table["average_precision" if split == "time" else "auc"]
    assert table["lead"].to_numpy() == pytest.approx(headline - headline.drop("tdrc").max(), abs=2e-4)
    assert options["plot"].read_bytes().startswith(b"\x89PNG")


def test_processes_and_a_dask_cluster_give_the_same_figures():
    question = {"task": "type", "grid": {"rank": [1, 3]}, "folds": 2}
    alone = evaluate("cp", **question).drop(columns="seconds")
    for place in ({"jobs": 2}, {"jobs": 2, "cluster": "local"}):
        pd.testing.assert_frame_equal(evaluate("cp", **question, **place).drop(columns="seconds"), alone)


@dataclass(frozen=True)
class SpySettings(Settings):
    way: int = setting(0, low=-1)


class Spy(Model):
    """Ranks by popularity, or against it, and notes the pairs that it has seen and been asked."""

    tasks, defaults, visits = ("link",), SpySettings(), []

    def fit(self, data, tasks=()):
        self.data = data

    def score(self, pairs):
        self.visits.append(self.data.known)
        return {"link": self.settings.way * self.data.known.sum(axis=1)[pairs[:, 0]]}


def test_settings_and_thresholds_are_chosen_inside_the_training_fold():
    chosen = evaluation.candidates([Spy], "link", {}, {"way": [-1, 1]})
    found = evaluation.evaluate(DATA, chosen, Protocol("link", Split("pairs", 2)))
    assert [json.loads(text) for text in found.search[found.search["chosen"]]["settings"]] == [{"way": 1}] * 2
    assert found.table["auc"][0] > 0.7
    hidden = [Split("pairs", 2).fold(DATA, number, 0).held_out for number in (0, 1)]
    assert len(Spy.visits) == 2 * (2 * 2 + 2)
    assert all(not (seen & hidden[0]).any() or not (seen & hidden[1]).any() for seen in Spy.visits)


def test_a_model_of_ones_own_runs_from_the_current_folder_on_an_export(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_dataset(DATA, tmp_path / "export")
    (tmp_path / "mine.py").write_text("from mirgraph.ml.models.plain import Identity\nclass Mine(Identity): pass\n")
    result = cli("evaluate", "mine:Mine", "--task", "type", "--dataset", "export", "--jobs", 2, "--format", "json")
    rows = {row["model"]: row for row in json.loads(result.stdout)}
    assert list(rows["mine:Mine"])[:5] == ["model", "task", "split", "seconds", "top1_precision"]
    assert rows["mine:Mine"]["top1_precision"] == evaluate("identity", task="type")["top1_precision"]["identity"]
    assert max(map(len, cli("evaluate", "cp", "--task", "type", "--dataset", "export").stdout.splitlines())) <= 80


class Broken(Spy):
    def score(self, pairs):
        return {"link": np.full(len(pairs), np.nan)}


@pytest.mark.parametrize(
    ("model", "options", "text"),
    [
        ("cp", {"task": "direction"}, "does not answer"),
        ("cp", {"task": "colour"}, "Choose from"),
        ("cp", {"task": "type", "split": "triples"}, "goes with --task link"),
        ("cp", {"settings": {"hops": 2}}, "no setting"),
        ("cp", {"grid": {"rank": [1, 0]}}, "rank must be"),
        ("cp", {"dataset": "nowhere"}, "no data set"),
        ("cp", {"split": "time", "dataset": replace(DATA, reports=DATA.reports[:0])}, "needs PMIDs"),
        ("cp", {"min_types": 9}, "No pair passes"),
        ("cp", {"plot": "curves.doc"}, "must end in"),
        ("cp", {"repeats": 0}, "at least 1"),
        ("cp", {"jobs": 0}, "at least 1"),
        ("nowhere:Model", {}, "Cannot load"),
        ("json:JSONDecoder", {}, "subclass"),
        (Broken, {}, "finite scores"),
    ],
)
def test_what_cannot_be_evaluated_is_refused(model, options, text):
    with pytest.raises(MirgraphError, match=text):
        evaluate(model, **{"task": "link"} | options)


def test_filters():
    rows = [(0, 0, 1, 0, 1, 0), (0, 1, 1, 1, -1, 0), (0, 2, 1, -1, 0, 0), (1, 0, 1, 1, 1, 0), (1, 3, 1, 1, 1, 0)]
    data = reported(random_dataset(), rows)
    assert filtered(data, True, 0).signs.tolist() == [[1, -1]]
    assert filtered(data, False, 2).names(np.array([[0, 0]])) == [(data.mirnas[0], data.diseases[0])]
    assert filtered(data, False, 2).known.shape == (1, 1)


@pytest.mark.parametrize("name", experiments.EXPERIMENTS)
def test_each_experiment_writes_its_table_and_picture(name, tmp_path, monkeypatch):
    def briefly(self, *arguments, **options):
        start(self, *arguments, **options)
        quick = {"epochs": 1, "max_sweeps": 2, "members": 1}
        self.settings = replace(self.settings, **{key: quick[key] for key in quick.keys() & vars(self.settings)})

    start = Model.__init__
    monkeypatch.setattr(Model, "__init__", briefly)
    write_dataset(planted_dataset(30, 15), tmp_path / "data")
    table = Mirgraph().experiment(name, tmp_path, dataset=tmp_path / "data", jobs=1)
    assert pd.read_csv(tmp_path / f"{name}.tsv", sep="\t")["model"].tolist() == table["model"].tolist()
    assert table["model"].nunique() >= 4
    assert (tmp_path / f"{name}.png").stat().st_size > 10_000


def test_a_benchmark_is_fetched_once_and_must_be_the_pinned_files(real, served, tmp_path, monkeypatch):
    monkeypatch.setenv("MIRGRAPH_MIRROR", served.url)
    monkeypatch.setenv("MIRGRAPH_CACHE", str(tmp_path / "cache"))
    (served.folder / "mda-v2.0-4").symlink_to(real / "benchmarks/mda-v2.0-4")
    served.faults["/mda-v2.0-4/target.csv"] = [(200, {}, b"other")] * 2
    with pytest.raises(MirgraphError, match="not the pinned file"):
        Mirgraph().dataset("mda-v2.0-4")
    assert Mirgraph().dataset("mda-v2.0-4").typed.sum() == 347
    served.asked.clear()
    assert (Mirgraph().dataset("mda-v2.0-4").biology, served.asked) == ({}, [])


@pytest.mark.parametrize(
    ("model", "dataset", "task", "split", "metric", "low", "high"),
    [
        ("cp", "mda-v3.2-3", "type", "pairs", "top1_precision", 0.537, 0.597),
        ("tdrc", "mda-v3.2-3", "link", "triples", "auc", 0.862, 0.922),
        ("weighttdaign", "mda-v2.0-4", "link", "triples", "auc", 0.646, 0.73),
        ("ensemble", "sgnnmd", "direction", "siblings", "auc", 0.69, 0.76),
        ("ensemble", "mda-v3.2-3", "type", "pairs", "top1_precision", 0.695, 0.76),
    ],
)
def test_figures_on_the_benchmarks(real, monkeypatch, model, dataset, task, split, metric, low, high):
    """The upper limits catch a leak."""
    monkeypatch.setenv("MIRGRAPH_DATA", str(real))
    assert low < evaluate(model, dataset=dataset, task=task, split=split)[metric][model] < high
