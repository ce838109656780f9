// Which diseases share the most of their miRNAs with a disease?
// :param disease => "Lung Neoplasms"
MATCH (disease:Disease {name: $disease})<-[:ASSOCIATED_WITH]-(:MiRNA)-[:ASSOCIATED_WITH]->(other:Disease)
WITH disease, other, count(*) AS shared
WITH other, shared, COUNT { (disease)<-[:ASSOCIATED_WITH]-() } + COUNT { (other)<-[:ASSOCIATED_WITH]-() } AS both
RETURN other.name AS disease, shared, round(1.0 * shared / (both - shared), 2) AS jaccard
ORDER BY jaccard DESC, disease LIMIT 25
