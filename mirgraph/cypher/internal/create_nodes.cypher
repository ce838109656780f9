// Create nodes from rows of [id, properties].
// :param rows => []
UNWIND $rows AS row
CREATE (node:Node {mirgraph_id: row[0]})
SET node += row[1]
