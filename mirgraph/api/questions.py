"""A biologist's questions."""

from collections.abc import Callable, Mapping
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from mirgraph.api.connection import Connection
from mirgraph.errors import InputError
from mirgraph.ml.models import DEFAULT
from mirgraph.tables import picture, records

if TYPE_CHECKING:
    from mirgraph.lookup import Lookup
    from mirgraph.prediction import Questions
    from mirgraph.questions.annotate import Results


class Asking(Connection):
    def show(self, name: str, *, kind: str | None = None, top: int = 15, model: str | None = None) -> pd.DataFrame:
        """All that is known of a miRNA, disease or gene, then its `top` predictions. `status` tells the two apart."""
        from mirgraph.questions.show import show

        lookup, questions = self._asking(model)
        return show(lookup, lookup.entity(name, kind), questions, top)

    def explain(
        self, mirna: str, disease: str, *, model: str | None = None, plot: str | Path | None = None
    ) -> pd.DataFrame:
        """The parts of a pair's score and direction, each with the reported pair that it is owed to.

        A question's contributions add up to its log-odds. `attrs["prediction"]` has the pair's row of `predict`.
        `plot` is a file for its signed enclosing subgraph.
        """
        from mirgraph.questions.explain import Explanations

        lookup, questions = self._asking(model or DEFAULT)
        pair, asked = lookup.pair((mirna, disease)), questions()
        (prediction,) = records(asked.score([pair]))
        explanations = Explanations(asked, pair[1])
        table = explanations.tables(pair[:1], ["score", *["direction"] * bool(prediction["direction"])])[pair[0]]
        if plot:
            explanations.draw(pair[0], table, Path(plot))
        table.attrs["prediction"] = prediction
        return table

    def annotate(
        self,
        results: "Results",
        disease: str | None = None,
        *,
        by: str = "enrichment",
        fdr: float = 0.05,
        columns: Mapping[str, str] | None = None,
        model: str | None = None,
    ) -> pd.DataFrame:
        """Every row of an experiment with its `verdict` for the disease; or without one, the diseases ranked.

        `results` is a file, a DataFrame or a list of names. `columns` names unusual headings: `{"change": "B vs A"}`.
        """
        from mirgraph.questions.annotate import Experiment

        lookup, questions = self._asking(model)
        experiment = Experiment(lookup, results, columns or {}, fdr)
        return experiment.diseases(by) if disease is None else experiment.annotated(lookup.disease(disease), questions)

    def enrich(
        self,
        *mirnas: str,
        results: "Results | None" = None,
        fdr: float = 0.05,
        columns: Mapping[str, str] | None = None,
        plot: str | Path | None = None,
    ) -> pd.DataFrame:
        """The pathways of the targets of these miRNAs, and of the significant ones in `results`, best first."""
        from mirgraph.questions.annotate import Experiment
        from mirgraph.questions.enrich import Pathways

        lookup, names = self._asking(None)[0], list(mirnas)
        if results is not None:
            experiment = Experiment(lookup, results, columns or {}, fdr)
            if not any(experiment.significant):
                raise InputError("No row is significant. Raise --fdr, or name the miRNAs.")
            names += compress(experiment.table.names, experiment.significant)
        pathways = Pathways(lookup.database)
        table = pathways.test(pathways.choose(lookup, names))
        if plot:
            from mirgraph import plots

            plots.pathways(table, picture(plot))
        return table

    def report(self, disease: str, path: str | Path, *, top: int = 50, model: str | None = None) -> None:
        """Write one self-contained HTML page on a disease."""
        from mirgraph.questions import report

        lookup, questions = self._asking(model)
        entity = lookup.entity(disease, "disease")
        report.write(questions(), entity, self.status(), top, Path(path))

    def _asking(self, model: str | None) -> tuple["Lookup", Callable[[], "Questions"]]:
        """The runs are opened only if the answer needs them."""
        from mirgraph.lookup import Lookup
        from mirgraph.prediction import Questions

        lookup = Lookup(self.database)

        def questions() -> Questions:
            found = Questions(lookup, self.workspace.path / "runs", model)
            found.warn_if_stale()
            return found

        return lookup, questions
