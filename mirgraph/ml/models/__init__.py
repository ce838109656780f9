"""The models by name. Each is imported when it is first needed, because some take seconds to import."""

import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from mirgraph.errors import InputError, check_choice

if TYPE_CHECKING:
    from mirgraph.ml.models.base import Model

MODELS = {
    "ensemble": "ensemble:Ensemble",
    "weighttdaign": "weighttdaign:WeightTDAIGN",
    "sgnnmd": "sgnnmd:SGNNMD",
    "sgnnmd-bio": "sgnnmd_variants:Bio",
    "sgnnmd-topo": "sgnnmd_variants:Topo",
    "sgnnmd-rgcn": "sgnnmd_variants:RGCN",
    "sgnnmd-sl": "sgnnmd_variants:SL",
    "sgcn": "signed_gnns:SGCN",
    "snea": "signed_gnns:SNEA",
    "gcmc": "gcmc:GCMC",
    "misim": "misim:MISIM",
    "nmcmda": "nmcmda:NMCMDA",
    "tdaign": "weighttdaign_variants:TDAIGN",
    "tdai": "weighttdaign_variants:TDAI",
    "tdrc": "tdrc:TDRC",
    "tfai": "tfai:TFAI",
    "cp": "cp:CP",
    "rbmmmda": "rbmmmda:RBMMMDA",
    "commonest": "plain:Commonest",
    "disease-commonest": "plain:DiseaseCommonest",
    "identity": "plain:Identity",
    "degrees": "plain:Degrees",
}
"""Where several can answer a question, the first does."""
DEFAULT = "ensemble"
BUILT = ("sgnnmd", "weighttdaign", DEFAULT)
"""What `build` trains."""
PLAIN = ("commonest", "disease-commonest", "identity", "degrees")
"""The baselines that every table of results shows."""


def model_class(name: str) -> "type[Model]":
    check_choice("model", name, MODELS)
    module, _, attribute = MODELS[name].partition(":")
    return getattr(import_module(f"{__name__}.{module}"), attribute)


def own_class(path: str) -> "type[Model]":
    """A user's model, from `package.module:Class`. The module may lie in the current folder."""
    from mirgraph.ml.models.base import Model

    module, _, attribute = path.partition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        found = getattr(import_module(module), attribute)
    except (ImportError, AttributeError, SyntaxError, TypeError, ValueError) as error:
        raise InputError(f"Cannot load {path} ({error}). Name your model as package.module:Class.") from error
    if not (isinstance(found, type) and issubclass(found, Model)):
        raise InputError(f"{path} must be a subclass of mirgraph.ml.models.base.Model.")
    return found
