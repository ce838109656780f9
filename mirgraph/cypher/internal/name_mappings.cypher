// The user's mappings of disease names. A name that is narrower than its target has a node, which finds it.
MATCH (mapping:NameMapping {narrower: false}) WHERE mapping.mirgraph_id IS NOT NULL AND mapping.retired IS NULL
RETURN mapping.name AS name, mapping.target AS target, mapping.narrower AS narrower
