// For each miRNA, the others that a paper may have meant by the same finding: its siblings, the loci that it covers,
// and the names that cover it.
MATCH (mirna:MiRNA)-[:SIBLING_OF|COVERS {mirgraph: true}]-(other:MiRNA)
WITH DISTINCT mirna.name AS mirna, other.name AS other ORDER BY other
RETURN mirna, collect(other) AS others
