"""The graph in other tools' forms: PyTorch Geometric's `HeteroData`, and GraphML for Cytoscape."""

import re
from pathlib import Path
from typing import Any

from mirgraph import cypher
from mirgraph.atomic import replacing
from mirgraph.errors import InputError
from mirgraph.graphdb import journal, load
from mirgraph.graphdb.database import Database
from mirgraph.ingest.graph import LINKS
from mirgraph.lookup import Entity

LABELS = {"mirna": "MiRNA", "disease": "Disease", "gene": "Gene"}
NODE_ATTRIBUTES = ("accession", "family", "cluster", "mesh_id", "entrez_id", "description", "pathway_id")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def hetero_data(database: Database) -> Any:
    """Node and edge types are the graph's labels and relationship types. No prediction is among them."""
    import numpy as np
    import torch
    from torch_geometric.data import HeteroData

    with journal.exclusive(database):
        graph = load.read_graph(database, genes=True, network=True)
    data, at = HeteroData(), {}
    for label in sorted({label for link in LINKS.values() for label in link[:2]}):
        nodes = dict(sorted((key, node) for key, node in graph.nodes[label].items() if not node.get("retired")))
        at[label] = {key: index for index, key in enumerate(nodes)}
        data[label].num_nodes = len(nodes)
        data[label].name = [_name(node) for node in nodes.values()]
    for kind, (start, end, properties) in LINKS.items():
        links, edges = dict(sorted(graph.links[kind].items())), data[start, kind, end]
        ends = [(at[start][one], at[end][other]) for one, other in links]
        edges.edge_index = torch.tensor(ends, dtype=torch.long).reshape(-1, 2).T.contiguous()
        for name in {"papers", "conflicting"}.intersection(properties):
            edges[name] = torch.tensor([link[name] for link in links.values()])
    network, edges = np.sort(np.asarray(graph.network)), data["Gene", "INTERACTS_WITH", "Gene"]
    edges.edge_index = torch.as_tensor(np.searchsorted(list(at["Gene"]), [network["gene"], network["other"]]))
    edges.lls = torch.tensor(network["lls"].astype(np.float32))
    return data


def write_graphml(database: Database, entity: Entity, path: Path) -> None:
    """Each edge's `interaction` is its relationship type, as Cytoscape expects."""
    import networkx

    query = cypher.text("internal/neighbourhood", Node=LABELS[entity.kind])
    graph = networkx.MultiDiGraph()
    for number, (start, link, end) in enumerate(database.run(query, {"names": entity.names})[1]):
        ends = []
        for node in (start, end):
            label = min(node.labels & {"MatureMiRNA", "Pathway", *LABELS.values()})
            ends.append(_text(f"{label} {node['mirgraph_id']}"))
            own = {name: _text(node[name]) for name in NODE_ATTRIBUTES if name in node}
            graph.add_node(ends[-1], name=_text(_name(node)), kind=label, **own)
        own = {name: _text(value) for name, value in link.items() if name != "mirgraph"}
        graph.add_edges_from([(*ends, number, own | {"interaction": link.type, "predicted": "run" in link})])
    if not graph:
        raise InputError(f"{entity.title} has no relationships to export.")
    with replacing(path) as draft:
        networkx.write_graphml(graph, draft, named_key_ids=True)


def _name(node: Any) -> str:
    return str(next(filter(None, map(node.get, ("name", "symbol", "entrez_id", "pmid", "title"))), ""))


def _text(value: Any) -> Any:
    """GraphML has no lists."""
    value = "; ".join(map(str, value)) if isinstance(value, list) else value
    return NOT_IN_XML.sub(" ", value) if isinstance(value, str) else value
