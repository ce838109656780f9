// The labels that already have mirgraph's constraint.
SHOW CONSTRAINTS YIELD labelsOrTypes, properties
WHERE properties = ['mirgraph_id']
RETURN labelsOrTypes[0] AS label
