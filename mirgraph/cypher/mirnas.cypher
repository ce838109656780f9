// The miRNAs that have evidence, those with the most diseases first.
MATCH (mirna:MiRNA)-[:ASSOCIATED_WITH {mirgraph: true}]->(:Disease)
RETURN mirna.name AS mirna, mirna.accessions AS accessions, count(*) AS diseases
ORDER BY diseases DESC, mirna
