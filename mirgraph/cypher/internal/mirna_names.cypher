// Every name of every miRNA.
MATCH (mirna:MiRNA) WHERE mirna.mirgraph_id IS NOT NULL AND mirna.retired IS NULL
RETURN mirna.name AS name, mirna.accession AS accession, mirna.aliases AS aliases, mirna.matures AS matures,
       mirna.withdrawn AS withdrawn
