// Change the listed properties of nodes, from rows of [id, properties]. A null removes one; users' own are not listed.
// :param rows => []
UNWIND $rows AS row
MATCH (node:Node {mirgraph_id: row[0]})
SET node += row[1]
