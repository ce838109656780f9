// mirgraph's relationships of one type, as a single row of [start, end, properties].
MATCH (start:Start)-[link:LINK {mirgraph: true}]->(end:End)
RETURN collect([start.mirgraph_id, end.mirgraph_id, properties(link)]) AS links
