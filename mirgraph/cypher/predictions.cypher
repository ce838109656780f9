// The predictions that are stored for a disease, best first within each run.
// :param disease => "Lung Neoplasms"
MATCH (mirna:MiRNA)-[prediction:PREDICTED_ASSOCIATED_WITH {mirgraph: true}]->(disease:Disease {name: $disease})
RETURN prediction.run AS run, mirna.name AS mirna, prediction.score AS score, prediction.p_up AS p_up,
       prediction.type AS type, prediction.known_as AS known_as, prediction.known_in AS known_in,
       prediction.lift AS lift
ORDER BY run, score DESC, mirna
