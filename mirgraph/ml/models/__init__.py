"""The models by name. Each is imported when it is first needed, because some take seconds to import."""

from importlib import import_module
from typing import TYPE_CHECKING

from mirgraph.errors import check_choice

if TYPE_CHECKING:
    from mirgraph.ml.models.base import Model

MODELS = {"weighttdaign": "WeightTDAIGN", "sgnnmd": "SGNNMD"}
"""Where several can answer a question, the first does."""


def model_class(name: str) -> "type[Model]":
    check_choice("model", name, MODELS)
    return getattr(import_module(f"{__name__}.{name}"), MODELS[name])
