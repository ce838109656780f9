// The graph's format version, and the batches that an unfinished load has left.
OPTIONAL MATCH (graph:Mirgraph {mirgraph_id: 'graph'})
RETURN graph.format AS format,
       graph.applying IS NOT NULL AS applying,
       COLLECT { MATCH (batch:MirgraphBatch) RETURN batch.mirgraph_id AS id ORDER BY id } AS batches
