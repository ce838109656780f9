"""The only code that talks to Neo4j: the managed server, the driver, loading, exports and write-back."""
