// Create evidence together with its two relationships, from rows of [miRNA, disease, [properties...]].
// Evidence is most of a load, and this way it needs two look-ups for each pair and none for each row.
// :param rows => []
UNWIND $rows AS row
MATCH (mirna:MiRNA {mirgraph_id: row[0]})
MATCH (disease:Disease {mirgraph_id: row[1]})
UNWIND row[2] AS values
CREATE (mirna)<-[:OF_MIRNA {mirgraph: true}]-(evidence:Evidence)-[:OF_DISEASE {mirgraph: true}]->(disease)
SET evidence = values
