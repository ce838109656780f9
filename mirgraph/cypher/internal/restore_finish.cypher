// Take the numbers off the restored nodes.
// :param rows => []
UNWIND $rows AS number
MATCH (node:MirgraphRestoring {mirgraph_restoring: number})
REMOVE node:MirgraphRestoring, node.mirgraph_restoring
