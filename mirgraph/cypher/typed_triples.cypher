// The miRNA-disease-type triples. HMDD's 'other' says that a pair is known, and is not a type to predict.
MATCH (mirna:MiRNA)-[link:ASSOCIATED_WITH {mirgraph: true}]->(disease:Disease)
UNWIND link.types AS type
WITH mirna, disease, type WHERE type <> 'other'
RETURN mirna.name AS mirna, disease.name AS disease, type
ORDER BY mirna, disease, type
