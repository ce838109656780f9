// Index the nodes of one label by name.
CREATE INDEX IF NOT EXISTS FOR (node:Node) ON node.name
