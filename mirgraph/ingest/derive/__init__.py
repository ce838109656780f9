"""From evidence and vocabularies to the graph: entities for the names, and the links between them."""

from collections import Counter, defaultdict

from mirgraph.ingest.derive.diseases import add_diseases
from mirgraph.ingest.derive.genes import add_genes
from mirgraph.ingest.derive.mirnas import add_mirnas
from mirgraph.ingest.disease_names import DiseaseNames
from mirgraph.ingest.graph import Graph
from mirgraph.ingest.knowledge import Knowledge
from mirgraph.ingest.mirna_names import MirnaNames
from mirgraph.ingest.records import Descriptor, Evidence, Mature, NameMapping, Precursor, Source, count_papers

SIGNED = {"up": "UPREGULATED_IN", "down": "DOWNREGULATED_IN"}


def derive(knowledge: Knowledge, previous: Graph) -> Graph:
    """The same parts of the graph as `previous` has, which serves only to say what has become of its nodes."""
    graph = Graph.empty(genes="Gene" in previous.nodes)
    for source in knowledge[Source]:
        graph.add("Source", f"{source.name} {source.release}", **source._asdict())
    for mapping in knowledge[NameMapping]:
        graph.add("NameMapping", mapping.name, **mapping._asdict())
    disease_names = DiseaseNames(knowledge[Descriptor], knowledge[NameMapping])
    mirna_names = MirnaNames(knowledge[Precursor], knowledge[Mature])
    evidence = {row.key: row for row in knowledge[Evidence]}
    diseases = add_diseases(graph, disease_names, Counter(row.disease_name for row in evidence.values()))
    mirnas = add_mirnas(graph, mirna_names, knowledge)
    if "Gene" in graph.nodes:
        add_genes(graph, knowledge)

    by_pair = defaultdict(list)
    for key, row in evidence.items():
        graph.add("Evidence", key, **row._asdict())
        graph.links["OF_DISEASE"][key, diseases[row.disease_name]] = {}
        for mirna in mirnas[row.mirna_name]:
            graph.links["OF_MIRNA"][key, mirna] = {}
            by_pair[mirna, diseases[row.disease_name]].append(row)
    for pair, rows in by_pair.items():
        _add_association(graph, pair, rows)

    for key in previous.nodes["MiRNA"].keys() - graph.nodes["MiRNA"].keys():
        if (node := mirna_names.place(previous.nodes["MiRNA"][key].get("accession", key)).node) in graph.nodes["MiRNA"]:
            graph.successors["MiRNA", key] = node
    for key in previous.nodes["Disease"].keys() - graph.nodes["Disease"].keys():
        aliases = previous.nodes["Disease"][key].get("aliases", ())
        if now := next((diseases[name] for name in aliases if name in diseases), None):
            graph.successors["Disease", key] = graph.nodes["Disease"][now]["name"]
    return graph


def _add_association(graph: Graph, pair: tuple[str, str], rows: list[Evidence]) -> None:
    types = sorted({row.type for row in rows if row.type})
    causal = {"causal": True} if any(row.causal for row in rows) else {}
    graph.links["ASSOCIATED_WITH"][pair] = {"types": types, "papers": _papers(rows), **causal}
    directions = {row.direction for row in rows if row.direction}
    for direction in directions:
        papers = _papers([row for row in rows if row.direction == direction])
        graph.links[SIGNED[direction]][pair] = {"papers": papers, "conflicting": len(directions) > 1}


def _papers(rows: list[Evidence]) -> int:
    return count_papers({row.pmid or (row.title or "").lower() for row in rows})
