// Every name of every disease: MeSH's entry terms, and the sources' spellings.
MATCH (disease:Disease) WHERE disease.mirgraph_id IS NOT NULL AND disease.retired IS NULL
RETURN disease.name AS name, disease.mesh_id AS mesh_id, coalesce(disease.tree_numbers, []) AS tree_numbers,
       coalesce(disease.terms, []) + coalesce(disease.aliases, []) AS terms
