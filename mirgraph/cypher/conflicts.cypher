// For which miRNAs do the papers on a disease disagree about the direction?
// :param disease => "Lung Neoplasms"
MATCH (mirna:MiRNA)-[up:UPREGULATED_IN]->(disease:Disease {name: $disease})<-[down:DOWNREGULATED_IN]-(mirna)
RETURN mirna.name AS mirna, up.papers AS papers_up, down.papers AS papers_down
ORDER BY papers_up * papers_down DESC, mirna
