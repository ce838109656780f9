// Create relationships from rows of [start's number, end's number, properties].
// :param rows => []
UNWIND $rows AS row
MATCH (start:MirgraphRestoring {mirgraph_restoring: row[0]}), (end:MirgraphRestoring {mirgraph_restoring: row[1]})
CREATE (start)-[link:Labels]->(end)
SET link = row[2]
