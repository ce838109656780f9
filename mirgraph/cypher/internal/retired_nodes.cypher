// The nodes of one label that no source holds any longer.
MATCH (node:Node {retired: true}) WHERE node.mirgraph_id IS NOT NULL
RETURN node.mirgraph_id AS id
