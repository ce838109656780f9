"""Disease names: which MeSH descriptor a name means, or lies under."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from mirgraph.ingest.disease_words import BROADER, CIRCUMSTANCE, head, meaning, word_key
from mirgraph.ingest.records import Descriptor, NameMapping

ALIASES = Path(__file__).with_name("disease_aliases.tsv")
BY_SITE = "C04.588."
PROCESSES = ("C23.300", "C23.550")
"""Such as Fibrosis and Hypertrophy."""
NOT_KINDS = ("C23.550.288", "C23.550.291")
"""Descriptors such as Syndrome and Acute Disease, which say nothing of what a disease is."""


class Placement(NamedTuple):
    """The descriptors that a name could mean, and the rule that found them. The name is placed if there is one."""

    candidates: list[Descriptor]
    method: str
    narrower: bool = False


class DiseaseNames:
    """Looks names up among descriptors. Each index is built when a name first needs it."""

    def __init__(self, descriptors: Iterable[Descriptor], mappings: Iterable[NameMapping] = ()) -> None:
        self.descriptors = sorted(descriptors, key=lambda descriptor: descriptor.name)
        self._mappings = {word_key(mapping.name): mapping for mapping in sorted(mappings)}

    def place(self, name: str) -> Placement:
        """The first rule that finds anything decides."""
        return next((found for found in self._rules(name) if found.candidates), Placement([], "unplaced"))

    def named(self, name: str) -> list[Descriptor]:
        """The descriptors that have this id, heading or entry term, in any word order."""
        return next((found.candidates for found in self._own_names(name) if found.candidates), [])

    def lists(self, name: str) -> bool:
        """Whether a descriptor or a table has this very name. That spares the slow indexes of words."""
        mapping = self._mappings.get(word_key(name)) or self._aliases.get(meaning(name))
        own = any(found.candidates for found in islice(self._own_names(name), 2))
        return own or bool(mapping and not mapping.narrower and self.named(mapping.target))

    def near(self, name: str) -> list[str]:
        """Headings of descriptors with a name spelt much like this one. They are only ever suggestions."""
        from rapidfuzz import fuzz, process

        keys = process.extract(word_key(name), list(self._by_words), scorer=fuzz.ratio, limit=10, score_cutoff=65)
        return list(dict.fromkeys(self._by_words[key][0].name for key, _, _ in keys))[:4]

    def _rules(self, name: str) -> Iterator[Placement]:
        if mapping := self._mappings.get(word_key(name)):
            yield Placement(self.named(mapping.target), "user's mapping", mapping.narrower)
        yield from self._own_names(name)
        if alias := self._aliases.get(meaning(name)):
            yield Placement(self.named(alias.target), "alias table", alias.narrower)
        yield Placement(self._by_meaning.get(meaning(name), []), "same meaning")
        if {"virus", "infection"} < meaning(name):
            yield Placement(self._by_meaning.get(meaning(name) - {"virus", "infection"}, []), "same meaning")
        for part in (CIRCUMSTANCE.sub("", name), name):
            yield Placement(self._nearest_above(part), "contains its name", narrower=True)

    def _own_names(self, name: str) -> Iterator[Placement]:
        yield Placement(self._by_heading.get(name.strip().casefold().removeprefix("mesh:"), []), "heading")
        yield Placement(self._by_term.get(name.strip().casefold(), []), "entry term")
        yield Placement(self._by_words.get(word_key(name), []), "same words")

    def _nearest_above(self, name: str) -> list[Descriptor]:
        """The most specific descriptor with a term that the name says all of, and that is the same kind of thing.

        A carcinoma is also a neoplasm, and any kind of ailment is also a disease. Syndromes are named after people,
        so "Meier-Gorlin Syndrome" is not a kind of "Gorlin Syndrome".
        """
        said, kind = meaning(name), head(name)
        if kind == "syndrome" and "-" in name:
            return []
        kinds = {kind, *BROADER.get(kind, ())}
        general = kinds | ({"disease"} if kind in self._ailments else set())
        implied = said.union(general, *(BROADER.get(word, ()) for word in said))
        ranked = [
            (_specificity(descriptor, term, said, kinds), descriptor.name, descriptor)
            for word in implied
            for term in self._terms_by_word.get(word, ())
            if term <= implied and term & general and term & said
            for descriptor in self._by_meaning[term]
        ]
        return [max(ranked)[-1]] if ranked else []

    @cached_property
    def _ailments(self) -> set[str]:
        return {head(descriptor.name) for descriptor in self.descriptors}

    @cached_property
    def _aliases(self) -> dict[frozenset[str], NameMapping]:
        from mirgraph.ingest.user_tables import read_mapping

        return {meaning(alias.name): alias for alias in read_mapping(ALIASES).records}

    @cached_property
    def _by_heading(self) -> dict[str, list[Descriptor]]:
        return self._index(str.casefold, lambda descriptor: filter(None, [descriptor.name, descriptor.mesh_id]))

    @cached_property
    def _by_term(self) -> dict[str, list[Descriptor]]:
        return self._index(str.casefold, lambda descriptor: descriptor.terms)

    @cached_property
    def _by_words(self) -> dict[str, list[Descriptor]]:
        return self._headings_over_terms(word_key)

    @cached_property
    def _by_meaning(self) -> dict[frozenset[str], list[Descriptor]]:
        index = self._headings_over_terms(meaning)
        return {term: found for term, found in index.items() if term and not _only_under(found[0], NOT_KINDS)}

    @cached_property
    def _terms_by_word(self) -> dict[str, list[frozenset[str]]]:
        index = defaultdict(list)
        for term in self._by_meaning:
            index[min(term)].append(term)
        return index

    def _headings_over_terms(self, key: Callable[[str], Hashable]) -> dict[Any, list[Descriptor]]:
        return self._index(key, lambda found: found.terms) | self._index(key, lambda found: [found.name])

    def _index(
        self, key: Callable[[str], Hashable], names: Callable[[Descriptor], Iterable[str]]
    ) -> dict[Any, list[Descriptor]]:
        index = defaultdict(list)
        for descriptor in self.descriptors:
            for found in set(map(key, names(descriptor))):
                index[found].append(descriptor)
        return dict(index)


def _specificity(
    descriptor: Descriptor, term: frozenset[str], said: frozenset[str], kinds: set[str]
) -> tuple[int, ...]:
    """A tumour's site counts most; then being the named kind, unless that is a process or a root; then detail."""
    numbers = descriptor.tree_numbers
    by_site = any(number.startswith(BY_SITE) for number in numbers)
    depth = max((number.count(".") for number in numbers), default=0)
    same_kind = bool(term & kinds) and depth > 0 and not _only_under(descriptor, PROCESSES)
    return by_site, same_kind, len(term & said), len(term), depth


def _only_under(descriptor: Descriptor, branches: tuple[str, ...]) -> bool:
    return bool(descriptor.tree_numbers) and all(number.startswith(branches) for number in descriptor.tree_numbers)
