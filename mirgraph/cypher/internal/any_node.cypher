// A row unless the graph is empty.
MATCH (node) WHERE NOT node:Mirgraph AND NOT node:MirgraphLock
RETURN true AS found LIMIT 1
