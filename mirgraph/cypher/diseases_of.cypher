// In which diseases is a miRNA most often reported as up, or as down?
// :param mirna => "hsa-mir-21"
MATCH (mirna:MiRNA {name: $mirna})-[link:UPREGULATED_IN|DOWNREGULATED_IN]->(disease:Disease)
RETURN mirna, link, disease
ORDER BY link.papers DESC, disease.name LIMIT 10
