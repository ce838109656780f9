"""MeSH (U.S. National Library of Medicine): the descriptor XML, and the tree file of earlier years."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from lxml import etree

from mirgraph.errors import InputError
from mirgraph.ingest.files import decode, open_bytes
from mirgraph.ingest.records import Descriptor, Reading

DISEASE_BRANCHES = ("C", "F03")
TREE_LINE = re.compile(r"(.+?)\s*;\s*([A-Z]\d\d(?:\.\d{3})*)")
EXPECTED = "MeSH's descriptor XML (desc2026.gz) or tree file (mtrees2023.bin)"


def read_mesh(path: Path) -> Reading:
    """The descriptors in the disease branches, each with its tree numbers in those branches."""
    year = re.search(r"(?<!\d)(19|20)\d\d(?!\d)", path.name)
    reading = Reading("mesh", year[0] if year else "undated", [path])
    with open_bytes(path) as stream:
        is_xml = b"<" in stream.read(16)
        stream.seek(0)
        for line, descriptor in _from_xml(path, stream) if is_xml else _from_tree(path, stream):
            numbers = sorted({number for number in descriptor.tree_numbers if number.startswith(DISEASE_BRANCHES)})
            disease = descriptor._replace(tree_numbers=numbers) if numbers else "not a disease (outside C and F03)"
            reading.take(line, disease if descriptor.name else "no name", key=descriptor.name)
    if not reading.kept:
        raise InputError(f"{path} holds no MeSH diseases. It should be {EXPECTED}.")
    return reading


def _from_xml(path: Path, stream: IO[bytes]) -> Iterator[tuple[int, Descriptor]]:
    """Ids and names recur inside cross-references, so only a record's own children are read. No DTD is fetched."""
    try:
        for _, record in etree.iterparse(stream, tag="DescriptorRecord", resolve_entities=False, no_network=True):
            name = record.findtext("DescriptorName/String", "").strip()
            numbers = [number.text.strip() for number in record.iterfind("TreeNumberList/TreeNumber") if number.text]
            terms = {term.text for term in record.iterfind("ConceptList/Concept/TermList/Term/String") if term.text}
            mesh_id = record.findtext("DescriptorUI", "").strip() or None
            yield record.sourceline, Descriptor(name, mesh_id, numbers, sorted(terms - {name}))
            record.clear()
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path} is cut off or is not valid XML ({error.msg}). Download it again.") from error


def _from_tree(path: Path, stream: IO[bytes]) -> Iterator[tuple[int, Descriptor]]:
    places = defaultdict(list)
    for line, text in enumerate(decode(stream.read()).split("\n"), start=1):
        if match := TREE_LINE.fullmatch(text.strip()):
            places[match[1]].append((line, match[2]))
        elif text.strip():
            advice = "It may be cut off: download it again" if places else f"It should be {EXPECTED}"
            raise InputError(f"Line {line} of {path} is not 'heading;tree number' but {text[:60]!r}. {advice}.")
    for name, found in places.items():
        yield found[0][0], Descriptor(name, None, [number for _, number in found], [])
