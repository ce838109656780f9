// Which pathways hold a miRNA's targets? This only counts: `mirgraph enrich` tests.
// :param mirna => "hsa-mir-21"
MATCH (:MiRNA {name: $mirna})-[:PRODUCES]->()-[:TARGETS]->(gene:Gene)-[:IN_PATHWAY]->(pathway:Pathway)
WHERE size(pathway.symbols) <= 200
RETURN pathway.name AS pathway, size(pathway.symbols) AS genes, collect(DISTINCT gene.symbol) AS targets
ORDER BY size(targets) DESC, pathway LIMIT 25
