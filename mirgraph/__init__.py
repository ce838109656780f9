"""A miRNA-disease knowledge graph in Neo4j, with predictions of involvement, direction and evidence type."""

from typing import TYPE_CHECKING, Any

from mirgraph.errors import MirgraphError

if TYPE_CHECKING:
    from mirgraph.api import Mirgraph

__all__ = ["Mirgraph", "MirgraphError"]
__version__ = "0.2.0"


def __getattr__(name: str) -> Any:
    """Import the API on first use, so that `mirgraph --help` waits for neither pandas nor the driver."""
    if name != "Mirgraph":
        raise AttributeError(f"module 'mirgraph' has no attribute {name!r}")
    from mirgraph.api import Mirgraph

    return Mirgraph
