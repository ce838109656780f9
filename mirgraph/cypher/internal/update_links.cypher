// Change the listed properties of mirgraph's relationships, from rows of [start, end, properties].
// :param rows => []
UNWIND $rows AS row
MATCH (start:Start {mirgraph_id: row[0]})
MATCH (end:End {mirgraph_id: row[1]})
WITH start, end, row SKIP 0
MATCH (start)-[link:LINK {mirgraph: true}]->(end)
SET link += row[2]
