"""Make mirgraph's part of the database equal a given graph, by changing only what differs.

mirgraph's nodes are those with a `mirgraph_id`, and its relationships those with `mirgraph: true`. On them it owns
the properties that `ingest.graph` lists. Everything else is the user's, and no query here touches it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from mirgraph import cypher
from mirgraph.graphdb import journal
from mirgraph.graphdb.database import Database
from mirgraph.graphdb.journal import Step
from mirgraph.graphdb.network import network_steps, read_network
from mirgraph.ingest.graph import LINKS, NODES, Graph, Properties

RETIREMENT = ("retired", "replaced_by")


def read_graph(database: Database, *, genes: bool, network: bool) -> Graph:
    """What mirgraph has loaded, with only the properties that it owns. The large parts are read only if asked for."""
    graph = Graph.empty(genes=genes)
    for label in graph.nodes:
        graph.nodes[label] = read_nodes(database, label)
    for kind in graph.links:
        if graph.nodes[LINKS[kind].start]:
            (row,) = database.run(_link_query("read_links", kind), {})[1]
            owned = LINKS[kind].properties
            graph.links[kind] = {(start, end): _only(values, owned) for start, end, values in row["links"]}
    if network:
        graph.network = read_network(database)
    return graph


def read_nodes(database: Database, label: str) -> dict[Any, Properties]:
    """mirgraph's nodes of one label, by id."""
    (row,) = database.run(_node_query("read_nodes", label), {})[1]
    owned = (*NODES[label], *RETIREMENT)
    return {node["mirgraph_id"]: _only(node, owned) for node in row["nodes"]}


def write_graph(database: Database, old: Graph, new: Graph) -> None:
    """Turn `old` into `new`, all or nothing. The caller holds `journal.exclusive`."""
    journal.apply(database, _steps(old, new))


def retired(database: Database) -> dict[str, list[str]]:
    """By label, the ids of the entities that are kept only for what is attached to them."""
    rows = {label: database.run(_node_query("retired_nodes", label), {})[1] for label in ("MiRNA", "Disease")}
    return {label: [row["id"] for row in found] for label, found in rows.items()}


def retire(label: str, owned: Iterable[str], rows: list[tuple[str, Properties]]) -> Step:
    """Delete nodes, except those that carry something of the user's or a prediction."""
    return Step(_node_query("retire_nodes", label), rows, {"owned": ["mirgraph_id", *owned, *RETIREMENT]})


def _steps(old: Graph, new: Graph) -> Iterator[Step]:
    nodes = {label: _differences(old.nodes[label], found) for label, found in new.nodes.items()}
    fresh = dict(nodes["Evidence"][0])
    first_links = {
        kind: {row: end for row, end in new.links[kind] if row in fresh} for kind in ("OF_MIRNA", "OF_DISEASE")
    }
    for label, (added, changed) in nodes.items():
        if label != "Evidence":
            yield Step(_node_query("create_nodes", label), added)
        yield Step(_node_query("update_nodes", label), changed)
    yield _create_evidence(fresh, *first_links.values())
    for kind, links in new.links.items():
        added, changed = _differences(old.links[kind], links)
        made = first_links.get(kind, {}).items()
        yield Step(_link_query("delete_links", kind), [ends for ends in old.links[kind] if ends not in links])
        yield Step(_link_query("create_links", kind), [(*ends, values) for ends, values in added if ends not in made])
        yield Step(_link_query("update_links", kind), [(*ends, values) for ends, values in changed])
    if old.network is not None and new.network is not None:
        yield from network_steps(old.network, new.network)
    for label, found in new.nodes.items():
        gone = [key for key in old.nodes[label] if key not in found]
        rows = [(key, {"retired": True, "replaced_by": new.successors.get((label, key))}) for key in gone]
        yield retire(label, NODES[label], rows)


def _create_evidence(fresh: dict[str, Properties], mirnas: dict[str, str], diseases: dict[str, str]) -> Step:
    by_pair = defaultdict(list)
    for key, values in fresh.items():
        by_pair[mirnas[key], diseases[key]].append({"mirgraph_id": key, **values})
    rows = [(*pair, by_pair[pair]) for pair in sorted(by_pair)]
    return Step(cypher.text("internal/create_evidence"), rows, sizes=[3 * len(row[2]) for row in rows])


def _differences(old: dict[Any, Properties], new: dict[Any, Properties]) -> tuple[list[Any], list[Any]]:
    """The items to add, and those to change; a property that an item has lost is set to null."""
    added = [(key, values) for key, values in new.items() if key not in old]
    changed = [(key, dict.fromkeys(old[key]) | values) for key, values in new.items() if old.get(key, values) != values]
    return added, changed


def _only(values: Properties, keys: Iterable[str]) -> Properties:
    return {key: values[key] for key in keys if key in values}


def _node_query(name: str, label: str) -> str:
    return cypher.text(f"internal/{name}", Node=label)


def _link_query(name: str, kind: str) -> str:
    return cypher.text(f"internal/{name}", Start=LINKS[kind].start, LINK=kind, End=LINKS[kind].end)
