// The hairpin of each miRNA that has associations: the input of sequence similarity.
// A name that covers several loci takes the sequence of the first.
MATCH (mirna:MiRNA) WHERE EXISTS { (mirna)-[:ASSOCIATED_WITH {mirgraph: true}]->() }
WITH mirna, coalesce(mirna.sequence, head(COLLECT {
  MATCH (mirna)-[:COVERS {mirgraph: true}]->(locus) RETURN locus.sequence ORDER BY locus.name
})) AS sequence
WHERE sequence IS NOT NULL
RETURN mirna.name AS mirna, sequence
ORDER BY mirna
