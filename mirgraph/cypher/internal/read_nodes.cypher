// mirgraph's nodes of one label, as a single row: that is several times faster than a row each.
MATCH (node:Node) WHERE node.mirgraph_id IS NOT NULL
RETURN collect(properties(node)) AS nodes
