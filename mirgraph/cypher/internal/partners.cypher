// For each of some miRNAs, its known diseases among the given ones; or the other way round.
// :param names => []
// :param partners => []
MATCH (node:Start) WHERE node.name IN $names
RETURN node.name AS name, COLLECT {
  MATCH (node)-[:ASSOCIATED_WITH {mirgraph: true}]-(partner) WITH partner.name AS name WHERE name IN $partners
  RETURN name
} AS partners
