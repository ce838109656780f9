"""Disease names: which MeSH descriptor a name means."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from mirgraph.errors import InputError
from mirgraph.ingest.records import Descriptor

IGNORED = re.compile(r"\[unspecific\]|['\u2019]s\b|[\u0300-\u036f]")
WORD = re.compile(r"[^\W_]+\+?")


class Placement(NamedTuple):
    """The descriptors that a name could mean, and the rule that found them. The name is placed if there is one."""

    candidates: list[Descriptor]
    method: str


def words(name: str) -> list[str]:
    """A name's words, without letter case, accents, punctuation and possessives."""
    return WORD.findall(IGNORED.sub("", unicodedata.normalize("NFKD", name).casefold()))


def word_key(name: str) -> str:
    """The same for all spellings and orders of the same words."""
    return " ".join(sorted(words(name))) or name


class DiseaseNames:
    """Looks names up among descriptors. Each index is built when a name first needs it."""

    def __init__(self, descriptors: Iterable[Descriptor]) -> None:
        self.descriptors = sorted(descriptors, key=lambda descriptor: descriptor.name)

    def place(self, name: str) -> Placement:
        """The first rule that finds anything decides."""
        if found := self._by_heading.get(name.strip().casefold()):
            return Placement(found, "heading")
        if found := self._by_term.get(name.strip().casefold()):
            return Placement(found, "entry term")
        if found := self._by_words.get(word_key(name)):
            return Placement(found, "same words")
        return Placement([], "unplaced")

    def resolve(self, name: str) -> Descriptor:
        """The one disease that a user means, or an error that lists candidates or near names."""
        candidates = self.place(name).candidates
        if len(candidates) > 1:
            raise InputError(f"{name!r} could be: {'; '.join(found.name for found in candidates)}. Name one of them.")
        if not candidates:
            raise InputError(f"No disease is called {name!r}. {self._advice(name)}")
        return candidates[0]

    def _advice(self, name: str) -> str:
        from rapidfuzz import fuzz, process

        keys = process.extract(word_key(name), list(self._by_words), scorer=fuzz.ratio, limit=10, score_cutoff=65)
        near = list(dict.fromkeys(self._by_words[key][0].name for key, _, _ in keys))[:4]
        return f"Did you mean: {'; '.join(near)}?" if near else "`mirgraph query diseases` lists those with evidence."

    @cached_property
    def _by_heading(self) -> dict[str, list[Descriptor]]:
        return self._index(str.casefold, lambda descriptor: filter(None, [descriptor.name, descriptor.mesh_id]))

    @cached_property
    def _by_term(self) -> dict[str, list[Descriptor]]:
        return self._index(str.casefold, lambda descriptor: descriptor.terms)

    @cached_property
    def _by_words(self) -> dict[str, list[Descriptor]]:
        terms = self._index(word_key, lambda descriptor: descriptor.terms)
        return terms | self._index(word_key, lambda descriptor: [descriptor.name])

    def _index(
        self, key: Callable[[str], str], names: Callable[[Descriptor], Iterable[str]]
    ) -> dict[str, list[Descriptor]]:
        index = defaultdict(list)
        for descriptor in self.descriptors:
            for found in set(map(key, names(descriptor))):
                index[found].append(descriptor)
        return dict(index)
