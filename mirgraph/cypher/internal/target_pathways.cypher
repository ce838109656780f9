// Each pathway that has a target gene, with its size and those of its genes that are targets.
MATCH (:MatureMiRNA)-[:TARGETS {mirgraph: true}]->(gene)
WITH DISTINCT gene
MATCH (gene)-[:IN_PATHWAY {mirgraph: true}]->(pathway)
WITH pathway, collect(gene.entrez_id) AS genes
RETURN pathway.name AS name, pathway.pathway_id AS id, COUNT { (pathway)<-[:IN_PATHWAY]-() } AS size, genes
ORDER BY name, id
