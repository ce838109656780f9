// Remove nodes that no source holds any longer, from rows of [id, properties]. A node that still has a relationship,
// or a label or property of the user's, stays: it gets the row's properties, which mark it as retired.
// :param rows => []
// :param owned => ["mirgraph_id"]
UNWIND $rows AS row
MATCH (node:Node {mirgraph_id: row[0]})
SET node += row[1]
WITH node
WHERE size(labels(node)) = 1 AND all(key IN keys(node) WHERE key IN $owned) AND NOT EXISTS { (node)--() }
DELETE node
