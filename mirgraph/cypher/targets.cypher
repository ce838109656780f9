// The Entrez ids of each miRNA's target genes, over all of its mature forms: an input of gene-based similarity.
MATCH (mirna:MiRNA)-[:PRODUCES {mirgraph: true}]->(:MatureMiRNA)-[:TARGETS {mirgraph: true}]->(gene:Gene)
WITH DISTINCT mirna, gene.entrez_id AS gene ORDER BY gene
RETURN mirna.name AS mirna, collect(gene) AS genes
ORDER BY mirna
