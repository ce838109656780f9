"""The answers to questions as a person reads them, within 80 columns."""

import logging
import re
import textwrap
from typing import TYPE_CHECKING, Any

from mirgraph.cli import views
from mirgraph.cli.output import CONTROL, WIDTH, fitted, write
from mirgraph.tables import records

if TYPE_CHECKING:
    import pandas as pd

HEADINGS = {"score": "The score, in log-odds", "direction": "The direction, in log-odds of up"}

log = logging.getLogger(__name__)


def known_and_predicted(table: "pd.DataFrame", top: int) -> None:
    kind, known = table.attrs["kind"], table[table["status"] == "known"]
    other = "disease" if kind == "mirna" else "mirna"
    _say(table.attrs["title"])
    scope = {"gene": "miRNAs that target it", "disease": "miRNAs, in it or in a narrower disease", "mirna": "diseases"}
    _say(f"KNOWN from the literature: {len(known):,} {scope[kind]}", before="\n")
    if len(known):
        short = known[:top].assign(newest=known["pubmed"][:top].map(_newest, na_action="ignore"))
        if kind == "gene":
            short["diseases"] = short["diseases"].str.replace(r"^([^;]+; [^;]+);.*", r"\1; ...", regex=True)
            fitted(
                short[["mirna", "papers", "diseases", "newest"]].rename(
                    columns={"diseases": "diseases in those papers"}
                )
            )
        else:
            short["type"] = short["types"].str.split(",").str[0]
            fitted(
                short.replace({"conflicting": "conflict"})[
                    [other, "direction", "up", "down", "papers", "type", "newest"]
                ]
            )
    _more(len(known) - top)
    if len(predicted := table[table["status"] == "predicted"]):
        _say("PREDICTED by a model: leads, not findings", before="\n")
        views.predictions(predicted, None, None)


def explanation(table: "pd.DataFrame") -> None:
    pair, quoted = table.attrs["prediction"], set()
    _say(f"{pair['mirna']} in {pair['disease']}")
    _say(f"score {pair['score']:.3g}, lift {pair['lift']:.1f}")
    if pair["direction"]:
        _say(f"direction {pair['direction']} (p_up {pair['p_up']:.2f})")
    if pair["type"]:
        _say(f"type {pair['type']} (p {pair['p_type']:.2f})")
    marks = {"known": "This pair is already reported.", "known_as": "Known as: {}", "known_in": "Known in: {}"}
    for column, text in (marks | {"unstudied": "No associations at all: the {}"}).items():
        if pair[column]:
            _say(text.format(pair[column]))
    for question, rows in table.groupby("question", sort=False):
        _say(f"{HEADINGS[question]}: {rows['contribution'].sum():+.2f}", before="\n")
        for reason, parts in rows.groupby("reason", sort=False):
            _say(f"{parts['contribution'].sum():+.2f}  {reason}", 2)
            for row in records(parts[parts["mirna"].notna() & (parts["contribution"].abs() >= 0.05)]):
                _cite(row, (row["mirna"], row["disease"], row["pmid"]) not in quoted)
                quoted.add((row["mirna"], row["disease"], row["pmid"]))


def annotation(table: "pd.DataFrame") -> None:
    marks, rows = views.marks(table), records(table)
    changes = [(row["change"] or "") + "*" * bool(row["significant"]) for row in rows]
    short = table[["verdict"]].assign(detail=list(map(_detail, rows, marks)))
    short.insert(0, "change", changes)
    short.insert(0, "name", table.attrs["names"])
    fitted(short if any(changes) else short.drop(columns="change"))
    hits = table[table["significant"].ne(False)]
    counts = ", ".join(f"{count} {verdict}" for verdict, count in hits["verdict"].value_counts().items())
    which = "rows" if table["significant"].isna().all() else "significant rows (*)"
    log.info("%s, %s %s: %s.", table.attrs["title"], len(hits), which, counts or "none")
    views.explain_marks(marks)


def tests(table: "pd.DataFrame", top: int) -> None:
    short = table[:top]
    fitted(short.assign(**{name: short[name].map("{:.2g}".format) for name in short if re.match("p$|fdr", name)}))
    _more(len(table) - top)


def _detail(row: dict[str, Any], mark: str) -> str:
    if row["papers"] is not None:
        return f"papers: {row['up']} up, {row['down']} down, {row['papers']} in all"
    if row.get("score") is not None:
        return ", ".join(filter(None, [f"predicted: {row['score']:.2g}", row["predicted_direction"], mark]))
    return row["note"]


def _cite(row: dict[str, Any], with_sentence: bool) -> None:
    guessed = "its wording hints at a direction" * (row["question"] == "direction")
    facts = [row["direction"] or guessed, row["papers"] and f"{row['papers']} paper{'s' * (row['papers'] > 1)}"]
    note = f" ({', '.join(filter(None, facts))})" * any(facts)
    _say(f"{row['contribution']:+.2f}  {row['mirna']} in {row['disease']}{note}", 9, 7)
    if row["shared_targets"] and "targets" in row["reason"]:
        _say(textwrap.shorten(f"Both target {row['shared_targets']}", 120, placeholder=" ..."), 16)
    if with_sentence and row["sentence"]:
        source = f"PMID {row['pmid']}: " if row["pmid"] else ""
        _say(source + textwrap.shorten(row["sentence"], 170, placeholder=" ..."), 16)


def _say(text: str, indent: int = 0, hanging: int = 0, before: str = "") -> None:
    wrapper = textwrap.TextWrapper(WIDTH, " " * indent, " " * (indent + hanging), break_on_hyphens=False)
    write(before + wrapper.fill(CONTROL.sub(" ", text)) + "\n")


def _newest(link: str) -> str:
    return "pubmed.gov/" + link.partition("=")[2].partition(",")[0]


def _more(count: int) -> None:
    if count > 0:
        log.info("%s more: --top N, or --format tsv for every row and column.", f"{count:,}")
