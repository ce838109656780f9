"""What is known of a miRNA, a disease or a gene, and then what is predicted."""

import logging
from collections.abc import Callable

import pandas as pd

from mirgraph.errors import NotTrained
from mirgraph.lookup import Entity, Lookup
from mirgraph.prediction import Questions
from mirgraph.questions import literature

KNOWN = ["status", "mirna", "disease", "direction", "up", "down", "papers", "types", "under", "pubmed"]

log = logging.getLogger(__name__)


def show(lookup: Lookup, entity: Entity, questions: Callable[[], Questions], top: int) -> pd.DataFrame:
    if entity.kind == "gene":
        table = _gene(lookup, entity)
    else:
        table = known(entity, literature.findings(lookup.database, **{f"{entity.kind}s": entity.names}))
        try:
            table = pd.concat([table, predicted(questions(), entity, table, top)], ignore_index=True)
        except NotTrained as error:
            log.info("There are no predictions. %s", error)
        table = table.astype(dict.fromkeys(["up", "down", "papers"], "Int64"))
    table.attrs |= {"kind": entity.kind, "title": entity.title}
    return table


def known(entity: Entity, found: dict[str, literature.Finding]) -> pd.DataFrame:
    """A row for each partner, those with the most papers first. `under` says where the reports stand."""
    other = "mirna" if entity.kind == "disease" else "disease"
    rows = [
        {"status": "known", entity.kind: entity.names[0], other: name, "under": "; ".join(sorted(finding.under))}
        | finding.summary()
        for name, finding in found.items()
    ]
    return pd.DataFrame(sorted(rows, key=lambda row: (-row["papers"], row[other])), columns=KNOWN)


def predicted(questions: Questions, entity: Entity, reported: pd.DataFrame, top: int) -> pd.DataFrame:
    """The best pairs whose partner is not among the reported ones, which may be so through a narrower disease."""
    if entity.kind == "disease":
        mirnas, diseases = questions.known.mirnas - set(reported["mirna"]), questions.covered("disease", entity.names)
    else:
        mirnas, diseases = questions.covered("mirna", entity.names), questions.known.diseases - set(reported["disease"])
    return questions.best(mirnas, diseases, top).assign(status="predicted")


def _gene(lookup: Lookup, entity: Entity) -> pd.DataFrame:
    rows = [
        ("known", mirna, len(pmids), "; ".join(diseases), literature.pubmed(pmids))
        for mirna, pmids, diseases in lookup.database.read("internal/gene_findings", gene=entity.names[0])
    ]
    return pd.DataFrame(rows, columns=["status", "mirna", "papers", "diseases", "pubmed"])
