// Every known miRNA-disease pair, with its types of evidence and its number of papers.
// These pairs are the input of Wang's functional similarity and of the Gaussian kernels.
MATCH (mirna:MiRNA)-[link:ASSOCIATED_WITH {mirgraph: true}]->(disease:Disease)
RETURN mirna.name AS mirna, disease.name AS disease, link.types AS types, link.papers AS papers
ORDER BY mirna, disease
