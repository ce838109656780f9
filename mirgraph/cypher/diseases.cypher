// Which diseases have evidence, and for how many miRNAs?
MATCH (:MiRNA)-[:ASSOCIATED_WITH {mirgraph: true}]->(disease:Disease)
RETURN disease.name AS disease, disease.mesh_id AS mesh_id, count(*) AS mirnas
ORDER BY mirnas DESC, disease
