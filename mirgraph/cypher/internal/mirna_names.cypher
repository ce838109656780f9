// The name of every miRNA.
MATCH (mirna:MiRNA) WHERE mirna.mirgraph_id IS NOT NULL AND mirna.retired IS NULL
RETURN mirna.name AS name
