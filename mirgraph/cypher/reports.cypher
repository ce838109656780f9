// What each paper reports of each pair: the input of paper counts and of splits by time.
// A row without a PMID has 0, one without a type to predict has '', and one without a direction has the sign 0.
// For such a row, `hint` is the sign that its code or its sentence suggests. It is a guess by keywords, is often
// wrong, and is never shown or scored as a direction: the ensemble takes it as a weak observation.
MATCH (mirna:MiRNA)<-[:OF_MIRNA {mirgraph: true}]-(row:Evidence)-[:OF_DISEASE {mirgraph: true}]->(disease:Disease)
WITH mirna, disease, row, toLower(replace(coalesce(row.sentence, ''), '-', '')) AS text
RETURN mirna.name AS mirna, disease.name AS disease, coalesce(row.pmid, 0) AS pmid,
       coalesce(nullIf(row.type, 'other'), '') AS type,
       CASE row.direction WHEN 'up' THEN 1 WHEN 'down' THEN -1 ELSE 0 END AS sign,
       CASE
         WHEN row.direction IS NOT NULL THEN 0
         WHEN row.code IN ['genetics_overexpression_promote', 'genetics_knock down_suppress'] THEN 1
         WHEN row.code IN ['genetics_overexpression_suppress', 'genetics_knock down_promote'] THEN -1
         ELSE toInteger(any(word IN ['upregulat', 'overexpress', 'elevated', 'increased express', 'high express',
                                     'highly express', 'oncomir', 'oncogenic', 'promote'] WHERE text CONTAINS word))
            - toInteger(any(word IN ['downregulat', 'underexpress', 'decreased express', 'reduced express', 'loss of',
                                     'low express', 'suppressor', 'suppresses', 'inhibits', 'silenc', 'hypermethyl']
                            WHERE text CONTAINS word))
       END AS hint
