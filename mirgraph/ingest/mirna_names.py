"""miRNA names: one spelling for each precursor, and which precursors are siblings."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from mirgraph.errors import InputError

DASHES = re.compile(r"[\s_\u2010-\u2015\u2212-]+")
NAME = re.compile(r"(?:(?P<species>[a-z][a-z0-9]{2,4})-)?(?P<kind>mirna|microrna|mir|let)-?(?P<rest>[\w*-]+)")
LOCUS = re.compile(r"(?P<group>\w+-(?:mir|let)-\d+[a-z]*)-\d+")


def precursor_name(name: str) -> str:
    """`miR-21`, `MIR21` and `hsa-miR-21-5p` all give `hsa-mir-21`. A name of another form is only lower-cased."""
    plain = " ".join(unicodedata.normalize("NFKC", name).lower().split())
    match = NAME.fullmatch(DASHES.sub("-", plain).replace("mirlet", "let"))
    if not match:
        return plain
    kind = "let" if match["kind"] == "let" else "mir"
    return f"{match['species'] or 'hsa'}-{kind}-{re.sub(r'(-[35]p|[*])+$', '', match['rest'])}"


def sibling_group(precursor: str) -> str:
    """What a precursor shares with the other loci of its miRNA: `hsa-mir-16` for `hsa-mir-16-1`."""
    match = LOCUS.fullmatch(precursor)
    return match["group"] if match else precursor


class MirnaNames:
    """Looks the names that users type up among precursors."""

    def __init__(self, precursors: Iterable[str]) -> None:
        self._covered = defaultdict(list)
        for name in sorted(precursors):
            for key in {name, sibling_group(name)}:
                self._covered[key].append(name)

    def resolve(self, name: str) -> list[str]:
        """Every precursor that the name covers, or an error that suggests near names."""
        if found := self._covered.get(precursor_name(name)):
            return found
        from rapidfuzz import fuzz, process

        near = process.extract(precursor_name(name), list(self._covered), scorer=fuzz.ratio, limit=4, score_cutoff=80)
        advice = f"Did you mean: {'; '.join(match for match, _, _ in near)}?" if near else "Names look like hsa-mir-21."
        raise InputError(f"No miRNA is called {name!r}. {advice}")

    def resolve_one(self, name: str) -> str:
        """The precursor of exactly that name, or the only one that it covers."""
        found = self.resolve(name)
        if len(found) > 1 and precursor_name(name) not in found:
            raise InputError(f"{name!r} could be: {'; '.join(found)}. Name one of them.")
        return found[0]
