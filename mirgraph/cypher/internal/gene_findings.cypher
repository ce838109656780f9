// The mature miRNAs that target a gene, each with the diseases that the same papers report for it.
// :param gene => 5728
MATCH (:Gene {mirgraph_id: $gene})<-[link:TARGETS {mirgraph: true}]-(mature)
RETURN mature.name AS mirna, link.pmids AS pmids, COLLECT {
  MATCH (mature)<-[:PRODUCES {mirgraph: true}]-()<-[:OF_MIRNA {mirgraph: true}]-(row) WHERE row.pmid IN link.pmids
  MATCH (row)-[:OF_DISEASE {mirgraph: true}]->(disease)
  WITH disease.name AS name, count(DISTINCT row.pmid) AS papers
  RETURN name ORDER BY papers DESC, name
} AS diseases
ORDER BY size(pmids) DESC, mirna
