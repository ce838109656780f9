// Store one batch of a large load, to be applied once all are stored.
// :param id => 0
// :param steps => null
CREATE (:MirgraphBatch {mirgraph_id: $id, steps: $steps})
