"""Disease nodes: MeSH's hierarchy, and the sources' names on it, under it, or beside it."""

from collections import Counter, defaultdict

from mirgraph.ingest.disease_names import DiseaseNames
from mirgraph.ingest.disease_words import meaning, word_key
from mirgraph.ingest.graph import Graph
from mirgraph.ingest.records import Descriptor


def add_diseases(graph: Graph, names: DiseaseNames, written: Counter[str]) -> dict[str, str]:
    """Give each name as written its node's id. A disease that MeSH lacks is named by its commonest spelling."""
    descriptor_ids = _add_descriptors(graph, names.descriptors)
    placements = {name: names.place(name) for name in written}
    synonyms: dict[tuple[str | None, object], list[str]] = defaultdict(list)
    for name in sorted(written):
        candidates, _, narrower = placements[name]
        if len(candidates) == 1:
            synonyms[descriptor_ids[candidates[0].name], meaning(name) if narrower else None].append(name)
        else:
            synonyms[None, word_key(name)].append(name)

    ids = {}
    for (descriptor, own), spellings in synonyms.items():
        key = descriptor if descriptor and own is None else min(map(word_key, spellings))
        if own is not None:
            name = " ".join(max(spellings, key=written.__getitem__).split())
            if key in graph.nodes["Disease"]:
                key, name = f"{key} (not MeSH)", f"{name} (not MeSH)"
            graph.add("Disease", key, name=name, placement="narrower" if descriptor else "unplaced")
            if descriptor:
                graph.links["IS_A"][key, descriptor] = {}
        methods = ["ambiguous" if placements[name].candidates[1:] else placements[name].method for name in spellings]
        graph.add("Disease", key, aliases=spellings, methods=methods)
        ids.update(dict.fromkeys(spellings, key))
    return ids


def _add_descriptors(graph: Graph, descriptors: list[Descriptor]) -> dict[str, str]:
    """Add the MeSH hierarchy, and give each heading's node id.

    An id is made of the name's words, so a disease keeps its node when MeSH is loaded after HMDD.
    """
    ids = {}
    for descriptor in descriptors:
        key = word_key(descriptor.name)
        ids[descriptor.name] = key = f"{descriptor.name} (MeSH)" if key in graph.nodes["Disease"] else key
        graph.add("Disease", key, **descriptor._asdict(), placement="mesh")
    at = {number: ids[descriptor.name] for descriptor in descriptors for number in descriptor.tree_numbers}
    for number, key in at.items():
        if (parent := at.get(number.rpartition(".")[0], key)) != key:
            graph.links["IS_A"][key, parent] = {}
    return ids
