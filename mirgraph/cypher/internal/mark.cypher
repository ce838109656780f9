// Record the format version, and whether the journal's batches are being applied. Every transaction that loads data
// starts with this, so running it also waits for the last commit of a command that was killed.
// :param format => 1
// :param applying => null
MERGE (graph:Mirgraph {mirgraph_id: 'graph'})
SET graph.format = $format, graph.applying = $applying
