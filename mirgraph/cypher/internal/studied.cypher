// The miRNAs that have any association, and the diseases.
RETURN COLLECT { MATCH (m:MiRNA) WHERE EXISTS { (m)-[:ASSOCIATED_WITH {mirgraph: true}]->() } RETURN m.name } AS mirnas,
       COLLECT { MATCH (d:Disease) WHERE EXISTS { (d)<-[:ASSOCIATED_WITH {mirgraph: true}]-() } RETURN d.name } AS diseases
