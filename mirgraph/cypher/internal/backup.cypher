// Every node, the user's own included, with the relationships that start at it.
MATCH (node)
RETURN elementId(node) AS key, labels(node) AS labels, properties(node) AS properties,
       [(node)-[link]->(end) | [type(link), elementId(end), properties(link)]] AS links
