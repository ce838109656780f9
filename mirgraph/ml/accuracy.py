"""A model's accuracy on the very data that it is trained on, from one more fit with a part held out."""

from typing import Any

import numpy as np

from mirgraph.errors import InputError
from mirgraph.ml import metrics
from mirgraph.ml.dataset import Dataset
from mirgraph.ml.models import PLAIN, model_class
from mirgraph.ml.models.base import Model
from mirgraph.ml.splits import Split

LEAST_PAIRS = 30
"""No figure is given for fewer held-out pairs."""


def held_out(model: Model, data: Dataset) -> dict[str, Any]:
    """For each task, the model's figure and the best plain baseline's. With PMIDs, the newest pairs are held out."""
    try:
        split = Split("time").checked(data)
    except InputError:
        split = Split()
    seen, truth, hidden = split.fold(data, 0, model.seed)
    pairs = np.argwhere(hidden)
    known, signs, typed = (array[*pairs.T] for array in (truth.known, truth.signs, truth.typed))
    if known.sum() < LEAST_PAIRS:
        return {}
    scores = []
    for each in [type(model)(vars(model.settings), seed=model.seed), *(model_class(name)() for name in PLAIN)]:
        each.fit(seen)
        scores.append(each.score(pairs if "link" in each.tasks else pairs[known]))
    scores[0] |= {task: scores[0][task][known] for task in ("direction", "type") if task in scores[0]}
    signs, typed = signs[known], typed[known]
    signed, has_type = signs != 0, typed.any(axis=1)
    measures = {
        "link": (known.sum(), lambda values: metrics.ranking(known, values)["aupr"]),
        "direction": (signed.sum(), lambda values: metrics.ranking(signs[signed] > 0, values[signed])["auc"]),
        "type": (has_type.sum(), lambda values: metrics.top_hits(typed[has_type], values[has_type]).mean()),
    }
    found: dict[str, Any] = {"cutoff": split.cutoff}
    for task, (count, measure) in measures.items():
        if count >= LEAST_PAIRS and task in scores[0]:
            own, *plain = (float(measure(each[task])) for each in scores if task in each)
            found[task] = {"pairs": int(count), "model": own, "baseline": max(plain)}
    return found
