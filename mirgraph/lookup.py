"""From the names that a user types to the miRNAs and diseases in the graph."""

import logging
import re
from functools import cached_property
from typing import Any, NamedTuple

from mirgraph.errors import InputError, check_choice
from mirgraph.graphdb.database import Database
from mirgraph.ingest.disease_names import DiseaseNames
from mirgraph.ingest.mirna_names import ARM, MirnaNames, several, sibling_group, spelling
from mirgraph.ingest.records import Descriptor, Mature, NameMapping, Precursor

LOOKS_LIKE_MIRNA = re.compile(r"\w+-(mir|let)-\d|mi(mat)?\d{7}")

log = logging.getLogger(__name__)


class Entity(NamedTuple):
    kind: str
    """mirna, disease or gene."""
    names: list[Any]
    """The nodes' names; for a gene, its Entrez id."""
    title: str


class Lookup:
    """Applies the rules that ingest uses to the names that the graph holds. Each vocabulary is read on first need."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def entity(self, name: str, kind: str | None = None) -> Entity:
        """Whatever the name means. A disease comes before a gene that has the same name."""
        if kind is not None:
            check_choice("kind", kind, ("mirna", "disease", "gene"))
        if kind == "mirna" or (kind is None and LOOKS_LIKE_MIRNA.match(spelling(name))):
            found = self.mirnas(name)
            return Entity("mirna", found, ", ".join(found))
        could_be_gene = kind == "gene" or (kind is None and len(name.split()) == 1)
        genes = self.database.read("internal/genes_named", name=name.strip().upper()) if could_be_gene else []
        if kind == "gene" or (genes and not self._disease_names.lists(name)):
            return _gene(name, genes)
        if kind is None and not self._is_disease(name) and name.lower() in self._mirnas:
            return self.entity(name, "mirna")
        if any(gene["own"] for gene in genes):
            log.info("%s is also a gene: add --as gene.", name)
        disease = self.disease(name)
        return Entity("disease", [disease], disease)

    def arms(self, name: str) -> set[str]:
        """In lower case, the mature miRNAs that a name with an arm means. One without gives none."""
        names = [each for each in several(name) if ARM.search(each) or each.startswith("mimat")]
        return {*names, *(mature.name.lower() for each in names for mature in self._mirna_names.place(each).matures)}

    def mirnas(self, name: str) -> list[str]:
        """Every miRNA that the name covers, its own node first: `miR-16-5p` covers `hsa-mir-16` and both loci."""
        covered = []
        for each in several(name):
            node, loci, _, method = self._mirna_names.place(each)
            if method == "ambiguous":
                raise _ambiguous(name, [locus.name for locus in loci])
            members = self._groups.get(node, [])
            covered += [found for found in (node, *(locus.name for locus in loci), *members) if found in self._mirnas]
        if not covered:
            from rapidfuzz import fuzz, process

            near = process.extract(spelling(name), list(self._mirnas), scorer=fuzz.ratio, limit=4, score_cutoff=80)
            raise _unknown("miRNA", name, [match for match, _, _ in near], "Names look like hsa-mir-21.")
        return list(dict.fromkeys(covered))

    def mirna(self, name: str) -> str:
        """The one miRNA that the name means."""
        covered = self.mirnas(name)
        if len(covered) > 1 and (len(several(name)) > 1 or covered[0] != self._mirna_names.place(name).node):
            raise _ambiguous(name, covered)
        return covered[0]

    def disease(self, name: str) -> str:
        """The one disease that the name means. One that the name merely lies under is only suggested."""
        candidates, _, narrower = self._disease_names.place(name)
        found = [candidate.name for candidate in candidates]
        if narrower or not found:
            above = [parent.name for parent in candidates if "." in "".join(parent.tree_numbers)]
            near = list(dict.fromkeys(above + self._disease_names.near(name)))
            raise _unknown("disease", name, near, "`mirgraph query diseases` lists those with evidence.")
        if len(found) > 1:
            raise _ambiguous(name, found)
        return found[0]

    def pair(self, names: tuple[str, str]) -> tuple[str, str]:
        return self.mirna(names[0]), self.disease(names[1])

    def _is_disease(self, name: str) -> bool:
        candidates, _, narrower = self._disease_names.place(name)
        return bool(candidates) and not narrower

    @cached_property
    def _mirnas(self) -> dict[str, Precursor]:
        columns = ["name", "accession", "aliases", "matures", "withdrawn"]
        rows = self.database.read_columns("internal/mirna_names", columns)
        return {row[0]: Precursor(**dict(zip(columns, row, strict=True))) for row in rows}

    @cached_property
    def _groups(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for name in sorted(self._mirnas):
            groups.setdefault(sibling_group(name), []).append(name)
        return groups

    @cached_property
    def _mirna_names(self) -> MirnaNames:
        matures = self.database.read_columns("internal/mature_names", list(Mature._fields))
        return MirnaNames([found for found in self._mirnas.values() if found.accession], map(Mature._make, matures))

    @cached_property
    def _disease_names(self) -> DiseaseNames:
        descriptors = self.database.read_columns("internal/disease_names", list(Descriptor._fields))
        mappings = self.database.read_columns("internal/name_mappings", list(NameMapping._fields))
        return DiseaseNames(map(Descriptor._make, descriptors), map(NameMapping._make, mappings))


def _gene(name: str, found: list[Any]) -> Entity:
    if not found:
        raise _unknown("gene", name, [], "Use a symbol such as PTEN, or an Entrez id.")
    if len(found) > 1 and not found[0]["own"]:
        raise _ambiguous(name, [gene["symbol"] for gene in found])
    entrez_id, symbol, description, _ = found[0]
    return Entity("gene", [entrez_id], f"{symbol}: {description}" if description else symbol)


def _ambiguous(name: str, candidates: list[str]) -> InputError:
    return InputError(f"{name!r} could be: {'; '.join(candidates)}. Name one of them.")


def _unknown(kind: str, name: str, near: list[str], advice: str) -> InputError:
    return InputError(f"No {kind} is called {name!r}. " + (f"Did you mean: {'; '.join(near)}?" if near else advice))
