// The relationships around some nodes of one label, without single rows of evidence. A miRNA reaches its targets, and
// a gene its miRNAs, through the mature miRNAs.
// :param names => ["hsa-mir-21"]
MATCH (centre:Node) WHERE coalesce(centre.entrez_id, centre.name) IN $names AND centre.mirgraph_id IS NOT NULL
CALL (centre) {
  MATCH (centre)-[link {mirgraph: true}]-(other) WHERE NOT other:Evidence RETURN link
  UNION
  MATCH (centre)-[:PRODUCES {mirgraph: true}]->()-[link:TARGETS {mirgraph: true}]->() RETURN link
  UNION
  MATCH (centre)<-[:TARGETS {mirgraph: true}]-()<-[link:PRODUCES {mirgraph: true}]-() RETURN link
}
RETURN DISTINCT startNode(link) AS start, link, endNode(link) AS end
