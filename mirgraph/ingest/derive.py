"""From evidence and vocabularies to the graph: entities for the names, and the links between them."""

from collections import Counter, defaultdict
from itertools import combinations

from mirgraph.ingest.disease_names import DiseaseNames, word_key
from mirgraph.ingest.graph import Graph
from mirgraph.ingest.knowledge import Knowledge
from mirgraph.ingest.mirna_names import precursor_name, sibling_group
from mirgraph.ingest.records import Descriptor, Evidence

SIGNED = {"up": "UPREGULATED_IN", "down": "DOWNREGULATED_IN"}


def derive(knowledge: Knowledge, previous: Graph) -> Graph:
    """The whole curated graph. `previous` serves only to say what has become of its nodes."""
    graph = Graph()
    for source in knowledge.sources:
        graph.add("Source", f"{source.name} {source.release}", **source._asdict())
    names = DiseaseNames(knowledge.descriptors)
    descriptor_ids = _add_descriptors(graph, names.descriptors)
    diseases = _add_diseases(graph, names, descriptor_ids, Counter(row.disease_name for row in knowledge.evidence))
    mirnas = _add_mirnas(graph, {row.mirna_name for row in knowledge.evidence})

    by_pair = defaultdict(list)
    for row in knowledge.evidence:
        key, mirna, disease = row.key, mirnas[row.mirna_name], diseases[row.disease_name]
        graph.add("Evidence", key, **row._asdict())
        graph.links["OF_MIRNA"][key, mirna] = {}
        graph.links["OF_DISEASE"][key, disease] = {}
        by_pair[mirna, disease].append(row)
    for pair, rows in by_pair.items():
        _add_association(graph, pair, rows)

    for key, node in previous.nodes["Disease"].items():
        if key not in graph.nodes["Disease"] and len(found := names.place(node["name"]).candidates) == 1:
            graph.successors["Disease", key] = found[0].name
    return graph


def _add_descriptors(graph: Graph, descriptors: list[Descriptor]) -> dict[str, str]:
    """Add the MeSH hierarchy, and give each heading's node id.

    An id is made of the name's words, so a disease keeps its node when MeSH is loaded after HMDD.
    """
    ids = {}
    for descriptor in descriptors:
        key = word_key(descriptor.name)
        ids[descriptor.name] = key = descriptor.name if key in graph.nodes["Disease"] else key
        graph.add("Disease", key, **descriptor._asdict(), placement="mesh")
    at = {number: ids[descriptor.name] for descriptor in descriptors for number in descriptor.tree_numbers}
    for number, key in at.items():
        if (parent := at.get(number.rpartition(".")[0], key)) != key:
            graph.links["IS_A"][key, parent] = {}
    return ids


def _add_diseases(
    graph: Graph, names: DiseaseNames, descriptor_ids: dict[str, str], written: Counter[str]
) -> dict[str, str]:
    """Give each name as written its node id. A name that MeSH lacks gets a node, in its commonest spelling."""
    ids = {}
    aliases = defaultdict(list)
    for name in sorted(written, key=lambda name: (-written[name], name)):
        candidates, _ = names.place(name)
        key = descriptor_ids[candidates[0].name] if len(candidates) == 1 else word_key(name)
        if key not in graph.nodes["Disease"]:
            graph.add("Disease", key, name=" ".join(name.split()), placement="unplaced")
        ids[name] = key
        aliases[key].append(name)
    for key, spellings in aliases.items():
        graph.add("Disease", key, aliases=sorted(spellings))
    return ids


def _add_mirnas(graph: Graph, written: set[str]) -> dict[str, str]:
    """Give each name as written its node id, and link the loci of one miRNA to each other."""
    ids = {name: precursor_name(name) for name in written}
    groups = defaultdict(list)
    for name in sorted(set(ids.values())):
        graph.add("MiRNA", name, name=name, sibling_group=sibling_group(name))
        groups[sibling_group(name)].append(name)
    for members in groups.values():
        graph.links["SIBLING_OF"].update({pair: {} for pair in combinations(members, 2)})
    return ids


def _add_association(graph: Graph, pair: tuple[str, str], rows: list[Evidence]) -> None:
    """A paper counts once, in however many rows and sources it appears."""
    types = sorted({row.type for row in rows if row.type})
    graph.links["ASSOCIATED_WITH"][pair] = {"types": types, "papers": len({row.pmid for row in rows})}
    directions = {row.direction for row in rows if row.direction}
    for direction in directions:
        papers = {row.pmid for row in rows if row.direction == direction}
        graph.links[SIGNED[direction]][pair] = {"papers": len(papers), "conflicting": len(directions) > 1}
