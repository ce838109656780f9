// The symbols of these genes.
// :param genes => [5728]
UNWIND $genes AS id
MATCH (gene:Gene {mirgraph_id: id})
RETURN id, coalesce(gene.symbol, toString(id)) AS symbol
