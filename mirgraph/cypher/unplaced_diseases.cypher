// The disease names that could not be placed in MeSH. Each is kept as a disease of its own.
MATCH (disease:Disease {placement: 'unplaced'})<-[:OF_DISEASE {mirgraph: true}]-(:Evidence)
RETURN disease.name AS disease, count(*) AS rows
ORDER BY rows DESC, disease
