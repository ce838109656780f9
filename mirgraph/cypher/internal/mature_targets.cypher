// Each mature miRNA that has targets, with the miRNAs that produce it and its targets' Entrez ids.
MATCH (mature:MatureMiRNA)-[:TARGETS {mirgraph: true}]->(gene)
WITH mature, collect(gene.entrez_id) AS genes
RETURN mature.name AS name, [(mirna)-[:PRODUCES {mirgraph: true}]->(mature) | mirna.name] AS mirnas, genes
ORDER BY name
