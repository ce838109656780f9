// The same for the node that holds the format version, which exists already.
// :param rows => []
UNWIND $rows AS row
MATCH (node:Mirgraph {mirgraph_id: 'graph'})
SET node:Labels, node += row[1], node.mirgraph_restoring = row[0]
