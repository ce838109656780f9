// Every disease's places in the MeSH tree: the input of semantic similarity.
// A disease's ancestors are the prefixes of its tree numbers. A name narrower than any descriptor gets a place
// of its own, one step below each place of its parent.
MATCH (disease:Disease) WHERE disease.placement IN ['mesh', 'narrower'] AND disease.retired IS NULL
UNWIND coalesce(disease.tree_numbers, COLLECT {
  MATCH (disease)-[:IS_A {mirgraph: true}]->(parent:Disease)
  UNWIND parent.tree_numbers AS number
  RETURN number + '.' + replace(disease.mirgraph_id, '.', '')
}) AS tree_number
RETURN disease.name AS disease, tree_number
ORDER BY disease, tree_number
