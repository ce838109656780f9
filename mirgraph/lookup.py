"""From the names that a user types to the miRNAs and diseases in the graph."""

from functools import cached_property

from mirgraph.graphdb.database import Database
from mirgraph.ingest.disease_names import DiseaseNames
from mirgraph.ingest.mirna_names import MirnaNames
from mirgraph.ingest.records import Descriptor


class Lookup:
    """Applies the rules that ingest uses to the names that the graph holds. Each vocabulary is read on first need."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def mirnas(self, name: str) -> list[str]:
        """Every miRNA that the name covers: `hsa-mir-16` covers its loci too."""
        return self._mirna_names.resolve(name)

    def mirna(self, name: str) -> str:
        """The one miRNA that the name means."""
        return self._mirna_names.resolve_one(name)

    def disease(self, name: str) -> str:
        return self._disease_names.resolve(name).name

    def pair(self, names: tuple[str, str]) -> tuple[str, str]:
        return self.mirna(names[0]), self.disease(names[1])

    @cached_property
    def _mirna_names(self) -> MirnaNames:
        return MirnaNames(row["name"] for row in self.database.read("internal/mirna_names"))

    @cached_property
    def _disease_names(self) -> DiseaseNames:
        rows = self.database.read_columns("internal/disease_names", ["name", "mesh_id", "terms"])
        return DiseaseNames(Descriptor(name, mesh_id, [], terms) for name, mesh_id, terms in rows)
