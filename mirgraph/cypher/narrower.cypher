// Which narrower diseases have evidence of their own?
// :param disease => "Lung Neoplasms"
MATCH path = (:Disease {name: $disease})<-[:IS_A*]-(narrower:Disease)
WHERE EXISTS { (narrower)<-[:ASSOCIATED_WITH]-() }
RETURN path
ORDER BY length(path), narrower.name LIMIT 25
