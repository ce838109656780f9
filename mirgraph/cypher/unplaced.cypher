// The names that could not be placed: diseases in MeSH, miRNAs in miRBase, and pathways' symbols among the genes.
// All are kept in the graph. `rows` counts the rows of evidence, or the pathways, that use the name.
CALL () {
  MATCH (disease:Disease {placement: 'unplaced'})<-[:OF_DISEASE {mirgraph: true}]-(:Evidence)
  RETURN 'disease' AS kind, disease.name AS name, disease.methods[0] AS reason
  UNION ALL
  MATCH (mirna:MiRNA)<-[:OF_MIRNA {mirgraph: true}]-(:Evidence) WHERE mirna.placement IN ['unplaced', 'ambiguous']
  RETURN 'mirna' AS kind, mirna.name AS name, mirna.placement AS reason
  UNION ALL
  MATCH (pathway:Pathway) WHERE pathway.mirgraph_id IS NOT NULL AND pathway.retired IS NULL
  UNWIND pathway.unplaced_symbols AS name
  RETURN 'symbol' AS kind, name, 'unplaced' AS reason
}
RETURN kind, name, reason, count(*) AS rows
ORDER BY kind, rows DESC, name
