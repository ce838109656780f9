// The signed graph: 1 where a miRNA is up in a disease, -1 where it is down.
// Pairs reported as both are omitted.
MATCH (mirna:MiRNA)-[link:UPREGULATED_IN|DOWNREGULATED_IN {mirgraph: true, conflicting: false}]->(disease:Disease)
RETURN mirna.name AS mirna, disease.name AS disease, CASE type(link) WHEN 'UPREGULATED_IN' THEN 1 ELSE -1 END AS sign
ORDER BY mirna, disease
