// Index mirgraph's nodes of one label. Other nodes of that label lack the property, so they are not constrained.
CREATE CONSTRAINT IF NOT EXISTS FOR (node:Node) REQUIRE node.mirgraph_id IS UNIQUE
