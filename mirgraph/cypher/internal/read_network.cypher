// The gene network, as a row for each gene: that is ten times faster than a row for each edge.
MATCH (gene:Gene) WHERE gene.top_lls IS NOT NULL
CALL (gene) {
  MATCH (gene)-[link:INTERACTS_WITH {mirgraph: true}]->(other)
  RETURN collect(other.mirgraph_id) AS others, collect(link.lls) AS scores
}
WITH * WHERE others <> []
RETURN gene.mirgraph_id AS gene, others, scores
