"""miRNA nodes: miRBase's precursors and mature miRNAs, the sources' names for them, and their targets."""

from collections import defaultdict
from itertools import combinations

from mirgraph.ingest.graph import Graph
from mirgraph.ingest.knowledge import Knowledge
from mirgraph.ingest.mirna_names import MirnaNames, Placement, several, sibling_group
from mirgraph.ingest.records import Evidence, Mature, Precursor, TargetEvidence


def add_mirnas(graph: Graph, names: MirnaNames, knowledge: Knowledge) -> dict[str, list[str]]:
    """Give each name in the evidence its nodes' ids: one, unless a cell names several miRNAs."""
    for mature in knowledge[Mature]:
        graph.add("MatureMiRNA", mature.accession, **mature._asdict())
    for precursor in knowledge[Precursor]:
        placement = "withdrawn" if precursor.withdrawn else "mirbase"
        graph.add("MiRNA", precursor.name, **precursor._asdict(), accessions=[precursor.accession], placement=placement)
        graph.links["PRODUCES"].update({(precursor.name, accession): {} for accession in precursor.matures})

    written = sorted({row.mirna_name for row in knowledge[Evidence]})
    ids = {name: sorted({_add_node(graph, names.place(each)) for each in several(name)}) for name in written}
    for target in sorted(knowledge[TargetEvidence]):
        _add_target(graph, names, target)

    products, groups = defaultdict(list), defaultdict(list)
    for mirna, mature_id in graph.links["PRODUCES"]:
        products[mirna].append(mature_id)
    for group, locus in graph.links["COVERS"]:
        graph.links["PRODUCES"].update({(group, mature_id): {} for mature_id in products[locus]})
    for name in sorted(graph.nodes["MiRNA"]):
        graph.add("MiRNA", name, sibling_group=sibling_group(name))
        groups[sibling_group(name)].append(name)
    graph.links["SIBLING_OF"] = {pair: {} for members in groups.values() for pair in combinations(members, 2)}
    return ids


def _add_node(graph: Graph, found: Placement) -> str:
    """A name that is not one precursor's gets a node of its own, which covers the loci that it may mean."""
    if found.node not in graph.nodes["MiRNA"]:
        loci = [] if found.method == "ambiguous" else found.loci
        accessions = sorted({locus.accession for locus in loci}) or None
        graph.add("MiRNA", found.node, name=found.node, accessions=accessions, placement=found.method)
        graph.links["COVERS"].update({(found.node, locus.name): {} for locus in loci})
    return found.node


def _add_target(graph: Graph, names: MirnaNames, target: TargetEvidence) -> None:
    """A mature miRNA that miRBase does not have under this name is known by its name alone."""
    graph.add("TargetEvidence", f"{target.mirna_name} {target.entrez_id}", **target._asdict())
    for name in several(target.mirna_name):
        found = names.place(name)
        mature = found.matures[0].accession if found.matures else name
        if not found.matures:
            graph.add("MatureMiRNA", name, name=name.replace("-mir-", "-miR-"))
            loci = [] if found.method == "ambiguous" else [locus.name for locus in found.loci]
            graph.links["PRODUCES"].update({(mirna, name): {} for mirna in loci or [_add_node(graph, found)]})
        link = graph.links["TARGETS"].setdefault((mature, target.entrez_id), {"pmids": []})
        link["pmids"] = sorted({*link["pmids"], *target.pmids})
