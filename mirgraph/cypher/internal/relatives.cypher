// For each of these diseases, the narrower and then the broader ones that have evidence, nearest first.
// :param diseases => ["Lung Neoplasms"]
MATCH (disease:Disease) WHERE disease.name IN $diseases AND disease.mirgraph_id IS NOT NULL AND disease.retired IS NULL
CALL (disease) {
  MATCH path = (disease)<-[:IS_A* {mirgraph: true}]-(other) RETURN other, false AS broader, length(path) AS steps
  UNION
  MATCH path = (disease)-[:IS_A* {mirgraph: true}]->(other) RETURN other, true AS broader, length(path) AS steps
}
WITH disease, other, broader, min(steps) AS steps WHERE other.aliases IS NOT NULL
ORDER BY broader, steps, other.name
RETURN disease.name AS disease, collect(other.name) AS others
