// Add edges to the gene network, from rows of [gene, other genes, their scores].
// :param rows => []
UNWIND $rows AS row
MATCH (gene:Gene {mirgraph_id: row[0]})
UNWIND range(0, size(row[1]) - 1) AS i
MATCH (other:Gene {mirgraph_id: row[1][i]})
CREATE (gene)-[:INTERACTS_WITH {mirgraph: true, lls: row[2][i]}]->(other)
