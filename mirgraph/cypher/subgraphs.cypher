// The enclosing subgraphs of a batch of [miRNA, disease] pairs, 1 to 3 hops wide, with SGNNMD's node labels.
// A pair's own edge, the held-out pairs' edges and edges with evidence both ways are left out.
//
// Labels 0 and 1 are the pair itself. Hop 1 has 2 (up) and 3 (down) for the disease's miRNAs, and 4 and 5 likewise
// for the miRNA's diseases. Hop 2 has 6 to 11, and hop 3 has 12 to 17: three for miRNAs, then three for diseases,
// for nodes whose shortest paths from the pair have only up edges, only down edges, or both.
//
// There is a row for each pair whose miRNA and disease have associations, in order. `nodes[label]` names the nodes
// with that label, and `numbers[label]` numbers them. `up[i]` and `down[i]` hold the numbers of the diseases that
// the i-th miRNA in `nodes` has such an edge to.
// :param pairs => [["hsa-mir-21", "Lung Neoplasms"]]
// :param hops => 1
// :param held_out => []

// Number the nodes, miRNAs first. Subgraphs overlap so much that reading the signed edges once, into lists of
// numbers, is several times faster than walking the store for each pair.
CALL () {
  MATCH (mirna:MiRNA)-[:ASSOCIATED_WITH {mirgraph: true}]->(disease:Disease)
  WITH collect(DISTINCT mirna) AS mirnas, collect(DISTINCT disease) AS diseases
  RETURN mirnas + diseases AS entities, size(mirnas) AS first_disease
}

// `ups[i]` and `downs[i]` are node i's neighbours by an up edge and by a down edge.
CALL (entities) {
  UNWIND range(0, size(entities) - 1) AS i
  WITH i, entities[i] AS node
  OPTIONAL MATCH (node)-[edge:UPREGULATED_IN|DOWNREGULATED_IN {mirgraph: true, conflicting: false}]-()
  WHERE $held_out = [] OR NOT [startNode(edge).name, endNode(edge).name] IN $held_out
  WITH edge, collect(i) AS ends
  UNWIND ends AS i
  WITH i, edge, ends[0] + ends[1] - i AS other
  WITH i, collect(CASE WHEN edge:UPREGULATED_IN THEN other END) AS up,
          collect(CASE WHEN edge:DOWNREGULATED_IN THEN other END) AS down
  ORDER BY i
  RETURN collect(up) AS ups, collect(down) AS downs
}
WITH [node IN entities | node.name] AS names, first_disease, ups, downs

// Find each pair's numbers, by grouping the pairs' names with the nodes' names.
CALL (names, first_disease) {
  UNWIND [i IN range(0, size(names) - 1) | {name: names[i], side: toInteger(i >= first_disease), node: i}]
       + [row IN range(0, size($pairs) - 1) | {name: $pairs[row][0], side: 0, row: row}]
       + [row IN range(0, size($pairs) - 1) | {name: $pairs[row][1], side: 1, row: row}] AS entry
  WITH entry.name AS name, entry.side AS side, max(entry.node) AS node, collect(entry.row) AS rows
  UNWIND rows AS row
  WITH row, min(node) AS mirna, max(node) AS disease WHERE mirna < disease
  RETURN mirna, disease ORDER BY row
}

// Hop 1.
WITH *, [[mirna], [disease],
         [i IN ups[disease] WHERE i <> mirna], [i IN downs[disease] WHERE i <> mirna],
         [i IN ups[mirna] WHERE i <> disease], [i IN downs[mirna] WHERE i <> disease]] AS near

// Further hops. `met_up` and `met_down` are the newest nodes with such an edge on one of their shortest paths.
WITH *, reduce(last = {nodes: near, met_up: near[2] + near[4], met_down: near[3] + near[5]}, hop IN range(2, $hops) |
  head(COLLECT {
    WITH reduce(all = [], group IN last.nodes | all + group) AS seen
    WITH COLLECT {
           UNWIND [i IN last.met_up + last.met_down | ups[i]] + [i IN last.met_up | downs[i]] AS neighbours
           UNWIND [i IN neighbours WHERE NOT i IN seen] AS i RETURN DISTINCT i
         } AS met_up,
         COLLECT {
           UNWIND [i IN last.met_up + last.met_down | downs[i]] + [i IN last.met_down | ups[i]] AS neighbours
           UNWIND [i IN neighbours WHERE NOT i IN seen] AS i RETURN DISTINCT i
         } AS met_down
    WITH met_up, met_down, [[i IN met_up WHERE NOT i IN met_down], [i IN met_down WHERE NOT i IN met_up],
                            [i IN met_up WHERE i IN met_down]] AS by_paths
    RETURN {met_up: met_up, met_down: met_down,
            nodes: last.nodes + [group IN by_paths | [i IN group WHERE i < first_disease]]
                              + [group IN by_paths | [i IN group WHERE i >= first_disease]]}
  })).nodes AS nodes

// The edges among those nodes. Neo4j searches a short list item by item and hashes a long one, hence the padding.
WITH *, reduce(all = [], group IN nodes | all + group) AS members
WITH *, [i IN members WHERE i < first_disease] AS mirnas,
        [i IN members + range(-128, -1) WHERE i >= first_disease OR i < 0] AS diseases
RETURN [group IN nodes | [i IN group | names[i]]] AS nodes, nodes AS numbers,
       [[j IN ups[mirna] WHERE j <> disease AND j IN diseases]]
         + [i IN tail(mirnas) | [j IN ups[i] WHERE j IN diseases]] AS up,
       [[j IN downs[mirna] WHERE j <> disease AND j IN diseases]]
         + [i IN tail(mirnas) | [j IN downs[i] WHERE j IN diseases]] AS down
