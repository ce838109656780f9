// Delete edges of the gene network, from rows of [gene, other genes].
// :param rows => []
UNWIND $rows AS row
MATCH (gene:Gene {mirgraph_id: row[0]})
WITH gene, row[1] AS others
MATCH (gene)-[link:INTERACTS_WITH {mirgraph: true}]->(other) WHERE other.mirgraph_id IN others
DELETE link
