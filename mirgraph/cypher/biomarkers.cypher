// Which miRNAs have been reported in the circulation of patients with a disease?
// :param disease => "Lung Neoplasms"
MATCH (mirna:MiRNA)<-[:OF_MIRNA]-(row:Evidence {type: 'circulation'})-[:OF_DISEASE]->(:Disease {name: $disease})
RETURN mirna.name AS mirna, count(DISTINCT row.pmid) AS papers, collect(DISTINCT row.direction) AS directions
ORDER BY papers DESC, mirna LIMIT 25
