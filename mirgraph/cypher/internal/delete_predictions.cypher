// Delete the predictions of the runs whose ids are in $rows.
// :param rows => []
MATCH (:MiRNA)-[prediction:PREDICTED_ASSOCIATED_WITH|PREDICTED_UPREGULATED_IN|PREDICTED_DOWNREGULATED_IN]->(:Disease)
WHERE prediction.mirgraph = true AND prediction.run IN $rows
DELETE prediction
