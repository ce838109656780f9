// Create nodes from rows of [number, properties].
// :param rows => []
UNWIND $rows AS row
CREATE (node:Labels)
SET node = row[1], node.mirgraph_restoring = row[0]
