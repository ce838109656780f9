// Every name of every mature miRNA in miRBase.
MATCH (mature:MatureMiRNA) WHERE mature.mirgraph_id IS NOT NULL AND mature.retired IS NULL AND mature.accession IS NOT NULL
RETURN mature.name AS name, mature.accession AS accession, mature.aliases AS aliases, mature.sequence AS sequence
