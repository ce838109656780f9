"""Figures, drawn without a window. The colours are Okabe and Ito's, which survive colour blindness."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, product
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mirgraph.atomic import replacing
from mirgraph.ml import metrics
from mirgraph.ml.models import DEFAULT, PLAIN

BLUE, VERMILION, GREY = "#0072B2", "#D55E00", "#8A8A8A"
COLOURS = (BLUE, VERMILION, "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
PLAIN_LINES = (":", "-.", "--", "--")
BY_DIRECTION = {"up": VERMILION, "down": BLUE}
STYLE: Any = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 9,
    "legend.frameon": False,
    "text.parse_math": False,  # A name may hold dollar signs.
}


@contextmanager
def panels(path: Path, count: int, width: float = 4, height: float = 3.6, across: int = 3) -> Iterator[list[Any]]:
    """So many axes, saved when the block ends."""
    rows, columns = -(-count // across), min(count, across)
    with matplotlib.rc_context(STYLE):
        figure = Figure((width * columns, height * rows), layout="constrained")
        yield [figure.add_subplot(rows, columns, number + 1) for number in range(count)]
        with replacing(path) as draft:
            figure.savefig(draft, dpi=130)


def comparison(parts: list[tuple[str, str, pd.DataFrame]], path: Path) -> None:
    """For each title, metric and table of results: each model's mean and interval. Plain baselines are grey."""
    with panels(path, len(parts), height=1 + 0.25 * max(len(table) for *_, table in parts), across=2) as all_axes:
        for axes, (title, metric, table) in zip(all_axes, parts, strict=True):
            for at, row in enumerate(table.to_dict("records")):
                colour = GREY if row["model"] in PLAIN else BLUE
                axes.errorbar(row[metric], at, xerr=row[f"{metric}_margin"], fmt="o", color=colour, capsize=2)
            axes.axvline(table.loc[table["model"].isin(PLAIN), metric].max(), color=GREY, linewidth=0.8, linestyle=":")
            axes.set_yticks(range(len(table)), table["model"])
            axes.set(title=title, xlabel=f"{metric}, with its 95% interval", ylim=(len(table) - 0.5, -0.5))


def sweep(table: pd.DataFrame, along: str, metric: str, title: str, path: Path) -> None:
    with panels(path, 1, width=6.5) as (axes,):
        for rows, style in _by_model(table):
            if style["label"] in PLAIN:
                axes.plot(rows[along], rows[metric], **style)
            else:
                axes.errorbar(rows[along], rows[metric], rows[f"{metric}_margin"], marker="o", capsize=2, **style)
        axes.set(title=title, xlabel=along, ylabel=f"{metric}, with its 95% interval", xticks=table[along].unique())
        axes.figure.legend(loc="outside right center")


def curves(scores: pd.DataFrame, title: str, path: Path, *, probabilities: bool) -> None:
    """ROC and precision-recall curves of all held-out scores, and how often their probabilities came true."""
    with panels(path, 2 + probabilities, width=4.4) as (roc, precision, *reliability):
        for rows, style in _by_model(scores):
            labels, values = rows["label"].to_numpy(bool), rows["score"].to_numpy()
            hits, misses, _ = metrics.curve(labels, values)
            roc.plot(np.append(0, misses / misses[-1]), np.append(0, hits / hits[-1]), **style)
            shares = hits / (hits + misses)
            style.pop("label")
            precision.step(np.append(0, hits / hits[-1]), np.append(shares[0], shares), **style)
            if reliability and -1 not in (bins := metrics.reliability(labels, values)).index:
                bins = bins[bins["count"] >= 20]
                means = (bins[column] / bins["count"] for column in ("predicted", "observed"))
                reliability[0].plot(*means, marker="o", markersize=3, **style)
        roc.set(title="ROC", xlabel="false positive rate", ylabel="recall")
        precision.set(title="Precision and recall", xlabel="recall", ylabel="precision", ylim=(0, 1.02))
        for axes in reliability:
            axes.set(title="Reliability (bins of 20 or more)", xlabel="predicted", ylabel="came true")
        for axes in (roc, *reliability):
            axes.plot([0, 1], [0, 1], color="0.85", zorder=0)
        roc.figure.suptitle(title)
        roc.figure.legend(loc="outside right center")


def embeddings(points: dict[str, np.ndarray], up: np.ndarray, path: Path) -> None:
    with panels(path, len(points), width=3.4, height=3.2) as all_axes:
        for axes, (title, places) in zip(all_axes, points.items(), strict=True):
            for (name, colour), chosen, marker in zip(BY_DIRECTION.items(), (up, ~up), "^v", strict=True):
                axes.scatter(*places[chosen].T, s=7, c=colour, marker=marker, linewidths=0, alpha=0.7, label=name)
            axes.set(title=title, xticks=[], yticks=[])
        all_axes[0].figure.suptitle("t-SNE of held-out pairs")
        all_axes[0].figure.legend(*all_axes[0].get_legend_handles_labels(), loc="outside right center", markerscale=3)


def heatmap(table: pd.DataFrame, title: str, path: Path) -> None:
    with panels(path, 1, width=5.5) as (axes,):
        axes.imshow(table, cmap="Blues", aspect="auto", alpha=0.6)
        for (row, column), value in np.ndenumerate(table.to_numpy()):
            axes.text(column, row, f"{value:.3f}", ha="center", va="center")
        axes.set_xticks(range(table.shape[1]), table.columns)
        axes.set_yticks(range(len(table)), table.index)
        axes.set(title=title, xlabel=table.columns.name, ylabel=table.index.name)


def confirmations(lists: pd.DataFrame, path: Path) -> None:
    """For each question, how many of each model's first candidates were reported later."""
    with panels(path, lists["question"].nunique()) as all_axes:
        for axes, (question, found) in zip(all_axes, lists.groupby("question", sort=False), strict=True):
            for rows, style in _by_model(found):
                axes.step(rows["rank"], rows["confirmed"].cumsum(), where="post", **style)
            axes.set(title=question, xlabel="candidates", ylabel="reported later")
            axes.yaxis.get_major_locator().set_params(integer=True)
        all_axes[0].figure.legend(*all_axes[0].get_legend_handles_labels(), loc="outside right center")


def subgraph(mirnas: list[str], diseases: list[str], edges: list[tuple[str, str, int]], title: str, path: Path) -> None:
    """miRNAs on the left and diseases on the right, with the pair in question on top."""
    with panels(path, 1, width=8.5, height=1.6 + 0.32 * max(len(mirnas), len(diseases))) as (axes,):
        for mirna, disease, sign in edges:
            if mirna in mirnas and disease in diseases:
                name, rows = "up" if sign > 0 else "down", [mirnas.index(mirna), diseases.index(disease)]
                weight = {"linewidth": 1.6} if 0 in rows else {"linewidth": 0.6, "alpha": 0.45}
                axes.plot([0, 1], rows, color=BY_DIRECTION[name], linestyle="-" if sign > 0 else "--", **weight)
        for name, line in (("up", "-"), ("down", "--")):
            axes.plot([], color=BY_DIRECTION[name], linestyle=line, label=f"reported {name}")
        axes.plot([0, 1], [0, 0], color="black", linestyle=":", label="the pair in question")
        for x, names, marker in ((0, mirnas, "o"), (1, diseases, "s")):
            axes.scatter([x] * len(names), range(len(names)), marker=marker, color="0.25", zorder=3)
            for row, name in enumerate(names):
                look = {"ha": "left" if x else "right", "va": "center", "weight": "normal" if row else "bold"}
                axes.annotate(textwrap.shorten(name, 48), (x, row), (16 * x - 8, 0), textcoords="offset points", **look)
        axes.set(title=title, ylim=(max(len(mirnas), len(diseases)) - 0.5, -0.7))
        axes.set_axis_off()
        axes.figure.legend(loc="outside lower center", ncols=3)


def pathways(table: pd.DataFrame, path: Path, top: int = 15) -> None:
    rows = table[:top][::-1]
    with panels(path, 1, width=8.5, height=1.4 + 0.33 * len(rows)) as (axes,):
        colours = np.where(rows["fdr"] <= 0.05, BLUE, "0.75")
        bars = axes.barh(range(len(rows)), -np.log10(rows["p"].clip(1e-300)), color=colours)
        labels = [f"{row.hits} hits, {row.expected:.1f} expected, FDR {row.fdr:.2g}" for row in rows.itertuples()]
        axes.bar_label(bars, labels, padding=3, fontsize=8)
        axes.set_yticks(range(len(rows)), [textwrap.fill(name, 52, max_lines=2) for name in rows["pathway"]])
        axes.set(title="Pathways of the targets (blue: FDR up to 0.05)", xlabel="-log10 p, against other miRNAs")
        axes.margins(x=0.65)


def _by_model(table: pd.DataFrame) -> Iterator[tuple[pd.DataFrame, dict[str, Any]]]:
    """The default model and each baseline look the same in every figure."""
    others = cycle(product(("-", "--", ":"), COLOURS))
    for model, rows in table.groupby("model", sort=False):
        if model in PLAIN:
            yield rows, {"label": model, "color": GREY, "linestyle": PLAIN_LINES[PLAIN.index(model)], "linewidth": 1}
        elif model == DEFAULT:
            yield rows, {"label": model, "color": "black", "linewidth": 2}
        else:
            line, colour = next(others)
            yield rows, {"label": model, "color": colour, "linestyle": line}
