"""Tables cut down to 80 columns for a person. A file or a chosen format gets every column and every digit."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mirgraph.cli.options import Format
from mirgraph.cli.output import fitted, is_for_reading, show
from mirgraph.tables import missing, rows_of

if TYPE_CHECKING:
    import pandas as pd

MARKS = {
    "known": "the pair is already reported",
    "sibling": "reported in this disease for another locus or name of the miRNA",
    "related": "reported in a broader or a narrower disease",
    "unstudied": "the miRNA or the disease has no associations at all",
}
METRICS = {
    "direction": ["auc", "aupr", "f1", "ece"],
    "type": ["top1_precision", "top1_f1", "ece"],
    "link": ["average_precision", "auc", "f1"],
    "triples": ["auc", "aupr", "f1"],
}
"""The first of each is the one that `lead` compares."""

log = logging.getLogger(__name__)


def runs(table: "pd.DataFrame", form: Format | None, path: Path | None) -> None:
    show(table.drop(columns="settings") if is_for_reading(form, path) else table, form, path)


def predictions(table: "pd.DataFrame", form: Format | None, path: Path | None) -> None:
    if not is_for_reading(form, path):
        show(table, form, path)
        return
    short = table.assign(mark=marks(table), score=table["score"].map(digits)).round({"p_up": 2, "lift": 1})
    short = short.reindex(columns=["mirna", "disease", "score", "lift", "direction", "p_up", "type", "mark"])
    same = [name for name in ("disease", "mirna") if len(table) > 1 and table[name].nunique() == 1]
    empty = [name for name in short.columns[3:] if short[name].fillna("").eq("").all()]
    fitted(short.drop(columns=list({*(same[:1] or ["p_up"]), *empty})))
    explain_marks(short["mark"])
    for note in dict.fromkeys(filter(None, table.get("note", ()))):
        log.info("%s", note)


def marks(table: "pd.DataFrame") -> list[str]:
    """For each prediction, the first mark that applies."""
    flags = rows_of(table.reindex(columns=["known", "known_as", "known_in", "unstudied"]))
    return [next((mark for mark, flag in zip(MARKS, row, strict=True) if flag), "") for row in flags]


def explain_marks(used: Iterable[str]) -> None:
    for mark in sorted(set(used) - {""}):
        log.info("%s: %s.", mark, MARKS[mark])


def results(table: "pd.DataFrame", form: Format | None, path: Path | None) -> None:
    """Of `evaluate` and `experiment`."""
    if not is_for_reading(form, path) or "lead" not in table:
        show(table, form, path)
        return
    for (task, split), rows in table.groupby(["task", "split"], sort=False):
        first, *others = METRICS.get(split, METRICS[task])
        others = others if table.columns[0] == "model" else others[:1]  # A sweep's own column needs the room.
        short = rows.loc[:, :"model"].assign(
            **{first: _with_margin(rows, first, "{:.3f}"), **{name: rows[name].round(3) for name in others}},
            lead=_with_margin(rows, "lead", "{:+.3f}"),
            seconds=rows["seconds"].round(1),
        )
        log.info("%s, split %s. lead: %s over the best baseline; ±: 95%% interval.", task, split, first)
        fitted(short)


def digits(value: Any) -> Any:
    return value if missing(value) else float(f"{value:.3g}")


def _with_margin(rows: "pd.DataFrame", metric: str, form: str) -> list[str]:
    figures = zip(rows[metric], rows[f"{metric}_margin"], strict=True)
    return [form.format(value) + ("" if missing(margin) else f" ±{margin:.3f}") for value, margin in figures]
