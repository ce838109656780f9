// The genes that have this symbol or Entrez id, and then those that have it as a synonym.
// :param name => "PTEN"
MATCH (gene:Gene) WHERE gene.mirgraph_id IS NOT NULL AND gene.retired IS NULL
WITH gene, toUpper(gene.symbol) = $name OR toString(gene.entrez_id) = $name AS own
WHERE own OR $name IN gene.synonyms
RETURN gene.entrez_id AS entrez_id, coalesce(gene.symbol, $name) AS symbol, gene.description AS description,
       coalesce(own, false) AS own
ORDER BY own DESC, entrez_id
