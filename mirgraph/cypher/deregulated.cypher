// Which miRNAs are most often reported as up, or as down, in a disease?
// :param disease => "Lung Neoplasms"
MATCH (mirna:MiRNA)-[link:UPREGULATED_IN|DOWNREGULATED_IN {conflicting: false}]->(disease:Disease {name: $disease})
RETURN mirna, link, disease
ORDER BY link.papers DESC, mirna.name LIMIT 10
