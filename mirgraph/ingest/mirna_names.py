"""miRNA names: from any usual spelling to miRBase's precursors and mature miRNAs."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from mirgraph.ingest.records import GENERATED, Mature, Precursor

HUMAN = ("hsa-", f"{GENERATED}-")
DASHES = re.compile(r"[\s_\u2010-\u2015\u2212-]+")
NAME = re.compile(r"(?:(?P<species>[a-z][a-z0-9]{2,4})-)?(?P<kind>mirna|microrna|mir|let)-?(?P<rest>[\w*-]+)")
ARM = re.compile(r"(-[35]p|\*)+$")
LOCUS = re.compile(r"(?P<group>\w+-(?:mir|let)-\d+[a-z]*)-\d+")
NUMBER = re.compile(r"\w+-(?:mir|let)-\d+")


class Placement(NamedTuple):
    node: str
    """The name of the MiRNA node: a precursor's, or one that stands for several, such as `hsa-mir-16`."""
    loci: list[Precursor]
    matures: list[Mature]
    """Those that the name means, if it is a mature miRNA's."""
    method: str


def spelling(name: str) -> str:
    """`miR-21-5p` gives `hsa-mir-21-5p`, and `MIR29B1` `hsa-mir-29b-1`. A name of another form is only lower-cased."""
    plain = " ".join(unicodedata.normalize("NFKC", name).lower().replace("\u2217", "*").split())
    match = NAME.fullmatch(DASHES.sub("-", plain).replace("mirlet", "let"))
    if not match:
        return plain
    rest = re.sub(r"^(\d+[a-z]+)(\d)$", r"\1-\2", match["rest"])
    return f"{match['species'] or 'hsa'}-{'let' if match['kind'] == 'let' else 'mir'}-{rest}"


def several(name: str) -> list[str]:
    """The miRNAs in one cell: `hsa-miR-192-5p/215-5p` gives `hsa-mir-192-5p` and `hsa-mir-215-5p`."""
    first, *others = map(spelling, re.split(r"[/,;]", name.strip("/,; ")))
    if not (stem := re.match(r"(\w+)-(mir|let)-(\d+)", first)):
        return [spelling(name)]
    names = [first]
    for other in others:
        if re.fullmatch(r"[35]p", other):
            other = f"{ARM.sub('', first)}-{other}"
        elif re.fullmatch(r"[a-z](-\d)?(-[35]p)?", other):
            other = stem[0] + other
        elif re.match(r"-?\d", other):
            other = spelling(f"{stem[1]}-{stem[2]}-{other}")
        elif other.startswith("hsa-") and "hsa" not in name.lower():
            other = stem[1] + other.removeprefix("hsa")
        elif not NAME.fullmatch(other):
            return [spelling(name)]
        names.append(other)
    return list(dict.fromkeys(names))


def of_another_species(name: str) -> bool:
    return bool(NAME.match(spelling(name))) and not spelling(name).startswith(HUMAN)


def sibling_group(precursor: str) -> str:
    """What a precursor shares with the other loci of its miRNA: `hsa-mir-16` for `hsa-mir-16-1`."""
    match = LOCUS.fullmatch(precursor)
    return match["group"] if match else precursor


class MirnaNames:
    """Looks names up in miRBase. Without it, or for a name that it lacks, the spelling alone decides."""

    def __init__(self, precursors: Iterable[Precursor], matures: Iterable[Mature]) -> None:
        self._producers = defaultdict(list)
        """By a mature miRNA's accession."""
        self._index: dict[str, dict[str, list]] = defaultdict(lambda: defaultdict(list))
        for precursor in sorted(precursors, key=lambda precursor: precursor.name):
            if precursor.withdrawn:
                self._add("withdrawn", precursor, precursor.name, precursor.accession, *precursor.aliases)
                continue
            self._add("precursor", precursor, precursor.name, precursor.accession)
            self._add("loci", precursor, sibling_group(precursor.name))
            self._add("old name", precursor, *precursor.aliases)
            self._add("same number", precursor, *NUMBER.findall(precursor.name))
            for accession in precursor.matures:
                self._producers[accession].append(precursor)
        for mature in sorted(matures):
            self._add("mature", mature, mature.name, mature.accession)
            self._add("old mature name", mature, *mature.aliases)

    def place(self, name: str) -> Placement:
        """The first rule that finds anything decides. Today's names come before old ones."""
        key = spelling(name)
        stem = ARM.sub("", key)
        as_mature = [("mature", key), ("old mature name", key)]
        as_precursor = [("precursor", stem), ("loci", stem)]
        rules = as_mature + as_precursor if key != stem else as_precursor + as_mature
        matures = next(filter(None, (self._index[method].get(key) for method, key in as_mature)), [])
        # `mir-29` was once the name of `mir-29a`, but papers mean all of 29a, 29b and 29c by it.
        for method, wanted in [*rules, ("same number", stem), ("old name", stem), ("withdrawn", stem)]:
            found = self._index[method].get(wanted, [])
            loci = (
                [locus for mature in found for locus in self._producers[mature.accession]]
                if "mature" in method
                else found
            )
            if not loci:
                continue
            groups = {sibling_group(locus.name) for locus in loci}
            if method.startswith("old") and len(found) > 1 and len(groups) > 1:
                return Placement(stem, loci, [], "ambiguous")
            shared = ARM.sub("", spelling(found[0].name)) if "mature" in method else stem
            node = loci[0].name if len(loci) == 1 else groups.pop() if len(groups) == 1 else shared
            return Placement(node, loci, matures if len(matures) == 1 else [], method)
        return Placement(stem, [], [], "unplaced")

    def _add(self, method: str, entry: Precursor | Mature, *names: str) -> None:
        for key in set(map(spelling, names)):
            self._index[method][key].append(entry)
