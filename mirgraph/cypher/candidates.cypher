// Which miRNAs does the default model suggest for a disease, and in which direction?
// :param disease => "Lung Neoplasms"
MATCH (mirna:MiRNA)-[link:PREDICTED_ASSOCIATED_WITH {model: 'ensemble'}]->(disease:Disease {name: $disease})
MATCH (run:Run {id: link.run})
OPTIONAL MATCH (mirna)-[direction:PREDICTED_UPREGULATED_IN|PREDICTED_DOWNREGULATED_IN {run: link.run}]->(disease)
RETURN mirna, coalesce(direction, link) AS prediction, disease
ORDER BY run.created DESC, link.score DESC LIMIT 10
