// The rows of evidence on any of these miRNAs in any of these diseases, a list for each pair.
// :param mirnas => ["hsa-mir-21"]
// :param diseases => ["Lung Neoplasms"]
MATCH (disease:Disease) WHERE disease.name IN $diseases AND disease.mirgraph_id IS NOT NULL
MATCH (disease)<-[:OF_DISEASE {mirgraph: true}]-(row)-[:OF_MIRNA {mirgraph: true}]->(mirna) WHERE mirna.name IN $mirnas
RETURN mirna.name AS mirna, disease.name AS disease,
       collect(DISTINCT [row.pmid, row.title, row.direction, row.type, row.sentence]) AS rows
