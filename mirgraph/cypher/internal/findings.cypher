// The literature on some diseases with their narrower ones, a row for each miRNA; or on some miRNAs, a row for each
// disease. `under` has the names on the asked side, and `reports` rows of [PMID or title, direction, type].
// :param diseases => ["Lung Neoplasms"]
// :param mirnas => []
CALL () {
  MATCH (top:Disease) WHERE top.name IN $diseases AND top.mirgraph_id IS NOT NULL
  MATCH (top)<-[:IS_A*0.. {mirgraph: true}]-(disease)
  WITH DISTINCT disease
  MATCH (disease)<-[:OF_DISEASE {mirgraph: true}]-(row)-[:OF_MIRNA {mirgraph: true}]->(mirna)
  RETURN mirna.name AS name, disease.name AS under, row
  UNION ALL
  MATCH (mirna:MiRNA) WHERE mirna.name IN $mirnas AND mirna.mirgraph_id IS NOT NULL
  MATCH (mirna)<-[:OF_MIRNA {mirgraph: true}]-(row)-[:OF_DISEASE {mirgraph: true}]->(disease)
  RETURN disease.name AS name, mirna.name AS under, row
}
RETURN name, collect(DISTINCT under) AS under,
       collect(DISTINCT [coalesce(row.pmid, toLower(row.title), ''), row.direction, row.type]) AS reports
