"""miRBase: human hairpins and mature miRNAs, with their loci, families, old names and withdrawn entries.

Its files are joined on accessions, because names change between releases. Only the two FASTA files are required.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

from mirgraph.errors import InputError
from mirgraph.ingest.files import read_lines
from mirgraph.ingest.mirna_names import HUMAN
from mirgraph.ingest.records import Mature, Precursor, Reading

ACCESSION = r"(?:DEMO)?MI(?:MAT)?\d+"
SIGNS = {
    "hairpins": r">\S+\s+(DEMO)?MI\d",
    "matures": r">\S+\s+(DEMO)?MIMAT\d",
    "loci": r"\S+\t\S+\tmiRNA(_primary_transcript)?\t",
    "families": r"AC\s+MIPF\d",
    "withdrawn": r"AC\s+MI\d",
    "aliases": ACCESSION + r"\t\S+;",
}
"""How each file shows what it is, in one of its first lines."""
CLUSTER_GAP = 10_000


def read_mirbase(paths: Sequence[Path]) -> Reading:
    files = _identify(paths)
    release = re.search(r"miRBase v([\d.]+)", "\n".join(files["loci"][:50]))
    reading = Reading("mirbase", release[1] if release else "undated", list(paths))
    hairpins, matures = (dict(_sequences(files[kind], reading)) for kind in ("hairpins", "matures"))
    loci, derived = _loci(files["loci"])
    if missing := (loci.keys() - hairpins.keys()) | (set().union(*derived.values()) - matures.keys()):
        raise InputError(
            f"The GFF file has {len(missing)} entries that the FASTA files lack, such as {min(missing)}. "
            "One of the files is cut off or from another release: download them again."
        )
    aliases, families = _aliases(files["aliases"]), _families(files["families"])
    in_use = {name for name, _ in hairpins.values()}
    for line, name, accession, successor, earlier in _withdrawn(files["withdrawn"]):
        if successor in hairpins:
            aliases[successor] |= {name, accession, *earlier}
        elif name not in in_use:
            reading.take(line, Precursor(name, accession, sorted(earlier), [], withdrawn=True), key=name)

    clusters = _clusters({hairpins[accession][0]: locus for accession, locus in loci.items()})
    for accession, (name, sequence) in hairpins.items():
        products = derived.get(accession) or _contained(name, sequence, matures)
        details = {"family": families.get(accession), "cluster": clusters.get(name), **loci.get(accession, {})}
        old_names = sorted(aliases[accession] - {name})
        reading.records.append(Precursor(name, accession, old_names, sorted(products), sequence, **details))
    for accession, (name, sequence) in matures.items():
        reading.records.append(Mature(name, accession, sorted(aliases[accession] - {name}), sequence))
    reading.counts.update({"precursors": len(hairpins), "mature miRNAs": len(matures)})
    return reading.checked()


def _identify(paths: Sequence[Path]) -> dict[str, list[str]]:
    files: dict[str, list[str]] = {kind: [] for kind in SIGNS}
    for path in paths:
        lines = read_lines(path)
        kind = next((kind for line in lines[:50] for kind, sign in SIGNS.items() if re.match(sign, line)), None)
        if kind is None or files[kind]:
            raise InputError(
                f"{path} is {f'a second file of {kind}' if kind else 'not a miRBase file'}. Name one each of "
                "hairpin.fa and mature.fa, and if you have them hsa.gff3, aliases.txt, miFam.dat and miRNA.dead."
            )
        files[kind] = lines
    if not (files["hairpins"] and files["matures"]):
        raise InputError("miRBase needs both hairpin.fa and mature.fa. Name all of its files in one command.")
    return files


def _sequences(lines: list[str], reading: Reading) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each human entry's accession, name and sequence."""
    starts = [number for number, line in enumerate(lines) if line.startswith(">")]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        name, accession, *_ = [*lines[start][1:].split(), "", ""]
        sequence = "".join("".join(lines[start + 1 : end]).split()).upper().replace("T", "U")
        if not name.startswith(HUMAN):
            reading.take(start + 1, "not human")
        elif not (re.fullmatch(ACCESSION, accession) and re.fullmatch("[A-Z]+", sequence)):
            reading.take(start + 1, "no accession or no sequence")
        else:
            reading.kept += 1
            yield accession, (name, sequence)


def _loci(lines: list[str]) -> tuple[dict[str, dict[str, Any]], dict[str, set[str]]]:
    """By precursor: its place, and its mature miRNAs. The accession is the `Alias`; an `ID` may have a suffix."""
    loci: dict[str, dict[str, Any]] = {}
    derived = defaultdict(set)
    for number, line in enumerate(lines, start=1):
        if not line.strip() or line.startswith("#"):
            continue
        try:
            chromosome, _, kind, start, end, _, strand, _, notes = line.strip().split("\t")
            values = dict(note.split("=") for note in notes.strip(";").split(";"))
            if kind == "miRNA":
                derived[values["Derives_from"].split("_")[0]].add(values["Alias"])
            else:
                loci.setdefault(
                    values["Alias"], {"chromosome": chromosome, "strand": strand, "start": int(start), "end": int(end)}
                )
        except (ValueError, KeyError) as error:
            raise InputError(
                f"Line {number} of miRBase's GFF file is cut off or damaged. Download it again."
            ) from error
    return loci, derived


def _clusters(loci: dict[str, dict[str, Any]]) -> dict[str, str]:
    """Neighbours on one strand form a cluster, named after its first precursor."""
    clusters: dict[str, str] = {}
    in_order = sorted(loci, key=lambda name: (loci[name]["chromosome"], loci[name]["strand"], loci[name]["start"]))
    for _, on_strand in groupby(in_order, lambda name: (loci[name]["chromosome"], loci[name]["strand"])):
        for before, name in pairwise(on_strand):
            if loci[name]["start"] - loci[before]["end"] < CLUSTER_GAP:
                clusters[name] = clusters.setdefault(before, before)
    return clusters


def _contained(name: str, hairpin: str, matures: dict[str, tuple[str, str]]) -> set[str]:
    """For a precursor that the GFF file lacks: the mature miRNAs of its number that lie in its sequence."""
    found = {accession: mature for accession, (mature, sequence) in matures.items() if sequence in hairpin}
    return {key for key, mature in found.items() if re.findall(r"\d+", mature)[:1] == re.findall(r"\d+", name)[:1]}


def _aliases(lines: list[str]) -> defaultdict[str, set[str]]:
    aliases = defaultdict(set)
    for accession, _, names in (line.strip().partition("\t") for line in lines):
        aliases[accession] = {name for name in names.split(";") if name.startswith(HUMAN)}
    return aliases


def _families(lines: list[str]) -> dict[str, str]:
    entries = (entry for _, entry in _entries(lines) if entry["ID"])
    return {member.split()[0]: entry["ID"][0] for entry in entries for member in entry["MI"]}


def _withdrawn(lines: list[str]) -> Iterator[tuple[int, str, str, str, list[str]]]:
    """Each human entry's line, name, accession, successor and earlier names."""
    for line, entry in _entries(lines):
        if entry["AC"] and (name := "".join(entry["ID"])).startswith(HUMAN):
            yield line, name, entry["AC"][0], "".join(entry["FW"]), " ".join(entry["PI"]).split()


def _entries(lines: list[str]) -> Iterator[tuple[int, dict[str, list[str]]]]:
    """An EMBL-style file's entries, each with its last line and its values by tag."""
    entry: dict[str, list[str]] = defaultdict(list)
    for number, line in enumerate([*lines, "//"], start=1):
        if line.startswith("//"):
            yield number, entry
            entry = defaultdict(list)
        elif value := line[2:].strip():
            entry[line[:2]].append(value)
