// Record trained models, from rows of their properties.
// :param rows => []
UNWIND $rows AS row
MERGE (run:Run {mirgraph_id: row.id})
SET run += row, run.retired = null
