// Remove one batch from the journal and return it. The transaction that does so also applies it.
// :param id => 0
MATCH (batch:MirgraphBatch {mirgraph_id: $id})
WITH batch, batch.steps AS steps
DELETE batch
RETURN steps
