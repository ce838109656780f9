// The diseases that have evidence, those with the most miRNAs first.
MATCH (:MiRNA)-[:ASSOCIATED_WITH {mirgraph: true}]->(disease:Disease)
RETURN disease.name AS disease, disease.mesh_id AS mesh_id, count(*) AS mirnas
ORDER BY mirnas DESC, disease
