// The gene network's edges between target genes, with their log-likelihood scores: an input of gene-based similarity.
MATCH (:MatureMiRNA)-[:TARGETS {mirgraph: true}]->(gene:Gene)
WITH collect(DISTINCT gene) AS genes
UNWIND genes AS gene
MATCH (gene)-[link:INTERACTS_WITH]->(other) WHERE other IN genes AND link.mirgraph = true
RETURN gene.entrez_id AS gene, other.entrez_id AS other, link.lls AS lls
ORDER BY gene, other
