"""What an evaluation leaves besides its table: the chosen settings, the scores and the curves."""

import logging
from pathlib import Path

from mirgraph.ml.evaluation import Evaluation
from mirgraph.ml.trial import Protocol
from mirgraph.tables import picture, write_table

log = logging.getLogger(__name__)


class Outputs:
    """The places are checked before the work."""

    def __init__(self, scores: str | Path | None, plot: str | Path | None) -> None:
        self.scores, self.plot = scores and Path(scores), plot and picture(plot)
        for path in (self.scores, self.plot):
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)

    def write(self, found: Evaluation, protocol: Protocol) -> None:
        chosen = found.search[found.search["chosen"]].value_counts(["model", "settings"])
        for (model, settings), count in chosen.items():
            log.info("%s chose %s in %s of the folds.", model, settings, count)
        if self.scores:
            write_table(found.scores, self.scores)
        if self.plot:
            from mirgraph import plots

            title = f"{protocol.task}, split {protocol.split.name}"
            plots.curves(found.scores, title, self.plot, probabilities=protocol.task != "link")
