"""Which pairs the graph already has, as they stand or under a related name. Only the part in question is read."""

from collections import defaultdict
from functools import cached_property

import pandas as pd

from mirgraph import cypher
from mirgraph.graphdb.database import Database
from mirgraph.ml.predictions import Names


class Known:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.mirnas, self.diseases = map(set, database.read("internal/studied")[0])

    def among(self, mirnas: set[str], diseases: set[str]) -> set[Names]:
        """The known pairs of these names. The query starts from the side with fewer."""
        if len(mirnas) < len(diseases):
            return set(self._partners("MiRNA", mirnas, diseases))
        return {(mirna, disease) for disease, mirna in self._partners("Disease", diseases, mirnas)}

    def no_discoveries(self, mirnas: set[str], diseases: set[str]) -> set[Names]:
        """At least those pairs of these names that are known, or that `marked` would mark."""
        reported, relatives = defaultdict(set), self._relatives(diseases)
        for mirna, disease in self._around(mirnas, diseases, relatives):
            reported[disease].update([mirna, *self._other_names.get(mirna, ())])
        near = {disease: [disease, *relatives.get(disease, ())] for disease in diseases}
        return {(mirna, disease) for disease, others in near.items() for other in others for mirna in reported[other]}

    def marked(self, table: pd.DataFrame) -> pd.DataFrame:
        """Say whether a pair is known, where else it is, and which of its two ends have no associations at all."""
        pairs = list(zip(table["mirna"], table["disease"], strict=True))
        relatives = self._relatives(set(table["disease"]))
        known = self._around(set(table["mirna"]), set(table["disease"]), relatives)

        def known_as(mirna: str, disease: str) -> list[str]:
            return [name for name in self._other_names.get(mirna, ()) if (name, disease) in known]

        def known_in(mirna: str, disease: str) -> list[str]:
            return [other for other in relatives.get(disease, ()) if (mirna, other) in known or known_as(mirna, other)]

        def unstudied(mirna: str, disease: str) -> list[str]:
            return ["mirna"] * (mirna not in self.mirnas) + ["disease"] * (disease not in self.diseases)

        return table.assign(
            known_as=[" ".join(known_as(*pair)) for pair in pairs],
            known_in=["; ".join(known_in(*pair)) for pair in pairs],
            unstudied=[" ".join(unstudied(*pair)) for pair in pairs],
            known=[pair in known for pair in pairs],
        )

    def _around(self, mirnas: set[str], diseases: set[str], relatives: dict[str, list[str]]) -> set[Names]:
        others = (self._other_names.get(mirna, ()) for mirna in mirnas)
        return self.among(mirnas.union(*others), diseases.union(*relatives.values()))

    def _partners(self, label: str, names: set[str], partners: set[str]) -> list[tuple[str, str]]:
        query = cypher.text("internal/partners", Start=label)
        rows = self.database.run(query, {"names": list(names), "partners": list(partners)})[1]
        return [(name, partner) for name, found in rows for partner in found]

    def _relatives(self, diseases: set[str]) -> dict[str, list[str]]:
        return dict(map(tuple, self.database.read("internal/relatives", diseases=sorted(diseases))))

    @cached_property
    def _other_names(self) -> dict[str, list[str]]:
        return dict(self.database.read_columns("internal/other_names", ["mirna", "others"]))
