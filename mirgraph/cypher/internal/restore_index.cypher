// By which relationships find the nodes that are being restored.
CREATE CONSTRAINT mirgraph_restoring IF NOT EXISTS FOR (node:MirgraphRestoring) REQUIRE node.mirgraph_restoring IS UNIQUE
