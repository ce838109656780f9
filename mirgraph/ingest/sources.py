"""The sources that mirgraph reads: how their files are named, where they are published, and on what terms."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from mirgraph.errors import InputError
from mirgraph.ingest import records
from mirgraph.ingest.genes import read_genes, read_humannet, read_pathways
from mirgraph.ingest.hmdd import read_hmdd
from mirgraph.ingest.mesh import read_mesh
from mirgraph.ingest.mirbase import read_mirbase
from mirgraph.ingest.mircancer import read_mircancer
from mirgraph.ingest.mirtarbase import read_mirtarbase
from mirgraph.ingest.user_tables import read_associations, read_mapping


class Download(NamedTuple):
    addresses: tuple[str, ...]
    """Of one file, to be tried in order."""
    optional: bool = False


class SourceKind(NamedTuple):
    read: Callable[..., records.Reading]
    kinds: tuple[Any, ...]
    """The classes of its records."""
    terms: str
    patterns: tuple[str, ...] = ()
    """How the publisher names the files, in lower case."""
    downloads: tuple[Download, ...] = ()
    side_by_side: bool = False
    """Whether several releases can be loaded at once."""
    file_set: bool = False
    """Whether a release is a file for each pattern, read together."""
    about_genes: bool = False


def _at(*addresses: str) -> tuple[Download]:
    return (Download(addresses),)


SOURCES = {
    "hmdd": SourceKind(
        read_hmdd,
        (records.Evidence,),
        "for academic use; ask the Cui lab before any commercial use",
        ("alldata*", "hmdd*"),
        _at("https://www.cuilab.cn/static/hmdd3/data/alldata.xlsx"),
        side_by_side=True,
    ),
    "mesh": SourceKind(
        read_mesh,
        (records.Descriptor,),
        "courtesy of the U.S. National Library of Medicine",
        ("desc[0-9]*", "mtrees*"),
        _at(
            *(f"https://nlmpubs.nlm.nih.gov/projects/mesh/{year}/xmlmesh/desc2026.gz" for year in (2026, "MESH_FILES"))
        ),
    ),
    "mirbase": SourceKind(
        read_mirbase,
        (records.Precursor, records.Mature),
        "public domain",
        ("hairpin.fa*", "mature.fa*", "hsa.gff3*", "aliases.txt*", "mifam.dat*", "mirna.dead*"),
        tuple(
            Download((f"https://www.mirbase.org/download/{name}",), optional=not name.endswith(".fa"))
            for name in ("hairpin.fa", "mature.fa", "hsa.gff3", "aliases.txt", "miFam.dat", "miRNA.dead")
        ),
        file_set=True,
    ),
    "mirtarbase": SourceKind(
        read_mirtarbase,
        (records.TargetEvidence,),
        "free to use; the terms for passing it on are unclear",
        ("mirtarbase*", "hsa_mti*"),
        _at("https://awi.cuhk.edu.cn/miRTarBase/downloads/files/10.0/miRTarBase_SE_WR.csv"),
        about_genes=True,
    ),
    "humannet": SourceKind(
        read_humannet,
        (),
        "CC BY-SA 4.0 for v3; none known for v1",
        ("humannet*",),
        _at("https://www.inetbio.org/humannetv3/networks/HumanNet-XC.tsv.gz"),
        about_genes=True,
    ),
    "genes": SourceKind(
        read_genes,
        (records.Gene,),
        "NCBI Gene; unrestricted",
        ("*gene_info*",),
        _at("https://ftp.ncbi.nlm.nih.gov/gene/DATA/GENE_INFO/Mammalia/Homo_sapiens.gene_info.gz"),
        about_genes=True,
    ),
    "pathways": SourceKind(
        read_pathways,
        (records.Pathway,),
        "CC0 for Reactome; other collections have terms of their own",
        ("*.gmt", "*.gmt.*"),
        _at("https://reactome.org/download/current/ReactomePathways.gmt.zip"),
        side_by_side=True,
        about_genes=True,
    ),
    "mircancer": SourceKind(
        read_mircancer,
        (records.Evidence,),
        "none known",
        ("mircancer*",),
        _at("http://mircancer.ecu.edu/downloads/miRCancerJune2020.txt"),
    ),
    "table": SourceKind(read_associations, (records.Evidence,), "your own", side_by_side=True),
    "mapping": SourceKind(read_mapping, (records.NameMapping,), "your own"),
}
CREDITS = {
    "hmdd": "HMDD, the Human microRNA Disease Database, of the Cui lab",
    "mesh": "Medical Subject Headings, of the U.S. National Library of Medicine",
    "mirbase": "miRBase",
    "mirtarbase": "miRTarBase",
    "humannet": "HumanNet (Lee et al.)",
    "genes": "NCBI Gene",
    "pathways": "Reactome, or the collection that the release names",
    "mircancer": "miRCancer",
}
PUBLISHED = [name for name, kind in SOURCES.items() if kind.downloads]


class Unavailable(InputError):
    """A source's files are not in the folder, or cannot be downloaded."""


def read_files(source: str, paths: list[Path], **options: Any) -> list[records.Reading]:
    kind = SOURCES[source]
    if len(paths) > 1 and not (kind.file_set or kind.side_by_side):
        raise InputError(f"The graph holds one {source} file at a time. Name one.")
    return [kind.read(paths)] if kind.file_set else [kind.read(path, **options) for path in dict.fromkeys(paths)]


def find_files(source: str, folder: Path) -> list[Path]:
    """A source's files in a folder, or in its `sources` folder. Where only one can be loaded, the last by name."""
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}. Name the one that holds the sources' files.")
    files = sorted((folder / "sources" if (folder / "sources").is_dir() else folder).iterdir())
    kind = SOURCES[source]
    matches = [[path for path in files if Path(path.name.lower()).match(pattern)] for pattern in kind.patterns]
    if not any(matches):
        raise Unavailable(f"{folder} has no file named like {kind.patterns[0]}.")
    if kind.side_by_side:
        return [path for found in matches for path in found]
    last = [found[-1] for found in matches if found]
    return last if kind.file_set else last[:1]
