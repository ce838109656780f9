// Which genes does a miRNA target, according to the most papers?
// :param mirna => "hsa-mir-21"
MATCH path = (:MiRNA {name: $mirna})-[:PRODUCES]->(:MatureMiRNA)-[link:TARGETS]->(gene:Gene)
RETURN path
ORDER BY size(link.pmids) DESC, gene.symbol LIMIT 10
