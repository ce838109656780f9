"""Gene and pathway nodes. A gene exists if any source names its Entrez id."""

from collections import Counter

from mirgraph.ingest.graph import Graph
from mirgraph.ingest.knowledge import Knowledge
from mirgraph.ingest.records import Gene, Pathway, TargetEvidence


def add_genes(graph: Graph, knowledge: Knowledge) -> None:
    graph.network = knowledge.network
    for entrez_id, strongest in knowledge.top_lls.items():
        graph.add("Gene", entrez_id, entrez_id=entrez_id, top_lls=strongest)
    for target in knowledge[TargetEvidence]:
        graph.add("Gene", target.entrez_id, entrez_id=target.entrez_id, symbol=target.symbol or None)
    for gene in knowledge[Gene]:
        graph.add("Gene", gene.entrez_id, **gene._asdict())

    ids = _by_symbol(graph)
    for pathway in knowledge[Pathway]:
        key = f"{pathway.release} {pathway.pathway_id} {pathway.name}"
        members = [ids.get(symbol.upper()) for symbol in pathway.symbols]
        unplaced = [symbol for symbol, gene in zip(pathway.symbols, members, strict=True) if gene is None]
        graph.add("Pathway", key, **pathway._asdict(), unplaced_symbols=unplaced)
        graph.links["IN_PATHWAY"].update({(gene, key): {} for gene in members if gene is not None})


def _by_symbol(graph: Graph) -> dict[str, int]:
    """A symbol means its own gene, or else the one gene that has it as a synonym."""
    genes = graph.nodes["Gene"]
    synonyms = {(synonym.upper(), key) for key, gene in genes.items() for synonym in gene.get("synonyms", ())}
    shared = Counter(synonym for synonym, _ in synonyms)
    # Of genes with one symbol, NCBI's list comes before miRTarBase's, and then the lower id.
    in_order = sorted(genes, key=lambda key: ("description" in genes[key], -key))
    return {synonym: key for synonym, key in synonyms if shared[synonym] == 1} | {
        genes[key]["symbol"].upper(): key for key in in_order if "symbol" in genes[key]
    }
