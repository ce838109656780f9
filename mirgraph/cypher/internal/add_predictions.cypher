// Store predictions of one type, from rows of [miRNA, disease, properties]. A run has one for a pair at most.
// :param rows => []
UNWIND $rows AS row
MATCH (mirna:MiRNA {name: row[0]}) WHERE mirna.mirgraph_id IS NOT NULL
MATCH (disease:Disease {name: row[1]})
WHERE disease.mirgraph_id IS NOT NULL AND disease.retired IS NULL
MERGE (mirna)-[prediction:LINK {mirgraph: true, run: row[2].run}]->(disease)
SET prediction += row[2]
