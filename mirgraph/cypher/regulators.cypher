// Which miRNAs that target a gene are up, or down, in a disease?
// :param gene => "PTEN"
// :param disease => "Lung Neoplasms"
MATCH path = (:Gene {symbol: $gene})<-[link:TARGETS]-(:MatureMiRNA)<-[:PRODUCES]-(mirna:MiRNA)
             -[:UPREGULATED_IN|DOWNREGULATED_IN {conflicting: false}]->(:Disease {name: $disease})
RETURN path
ORDER BY size(link.pmids) DESC, mirna.name LIMIT 5
