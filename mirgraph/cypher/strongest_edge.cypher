// The highest log-likelihood score in the whole gene network, by which gene-based similarity divides.
MATCH (gene:Gene) WHERE gene.mirgraph_id IS NOT NULL AND gene.retired IS NULL
RETURN max(gene.top_lls) AS lls
