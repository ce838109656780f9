// How many pairs each run has predictions for.
MATCH (mirna:MiRNA)-[prediction:PREDICTED_ASSOCIATED_WITH|PREDICTED_UPREGULATED_IN|PREDICTED_DOWNREGULATED_IN]->(disease)
WHERE prediction.mirgraph = true
RETURN prediction.run AS run, count(DISTINCT [mirna, disease]) AS pairs
