// Which papers and sentences stand behind one miRNA-disease pair?
// :param mirna => "hsa-mir-21"
// :param disease => "Lung Neoplasms"
MATCH (:MiRNA {name: $mirna})<-[:OF_MIRNA]-(row:Evidence)-[:OF_DISEASE]->(:Disease {name: $disease})
RETURN row.pmid AS pmid, row.type AS type, row.direction AS direction, row.sentence AS sentence
ORDER BY pmid DESC, type, direction, sentence
