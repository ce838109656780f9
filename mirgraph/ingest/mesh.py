"""MeSH (U.S. National Library of Medicine): the descriptor XML, and the tree file of earlier years."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from lxml import etree

from mirgraph.errors import InputError
from mirgraph.ingest.files import open_bytes, read_table
from mirgraph.ingest.records import Descriptor, Reading

DISEASE_BRANCHES = ("C", "F03")
TREE_NUMBER = re.compile(r"[A-Za-z]\d\d(\.\d{3})*")
EXPECTED = "MeSH's descriptor XML (desc2026.gz) or tree file (mtrees2023.bin)"


def read_mesh(path: Path) -> Reading:
    """The descriptors in the disease branches, each with its tree numbers in those branches."""
    year = re.search(r"(?<!\d)(19|20)\d\d(?!\d)", path.name)
    reading = Reading("mesh", year[0] if year else "undated", [path])
    with open_bytes(path) as stream:
        is_xml = b"<" in stream.read(16)
        stream.seek(0)
        for line, descriptor in _from_xml(path, stream) if is_xml else _from_tree(path, reading):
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


def _from_tree(path: Path, reading: Reading) -> Iterator[tuple[int, Descriptor]]:
    def recognise(cells: list[str]) -> int | None:
        return next((at for at, cell in enumerate(cells[:2]) if any(cells[1:]) and TREE_NUMBER.fullmatch(cell)), None)

    table, places = read_table(path, recognise, EXPECTED), defaultdict(list)
    for line, cells in table.rows(reading, header=False):
        if TREE_NUMBER.fullmatch(cells[table.layout]):
            places[cells[1 - table.layout]].append((line, cells[table.layout].upper()))
        elif table.ends_mid_line:
            raise InputError(f"{path} looks cut off or damaged: line {line} has no tree number. Download it again.")
        else:
            reading.take(line, "no tree number")
    for name, found in places.items():
        yield found[0][0], Descriptor(name, None, [number for _, number in found], [])
