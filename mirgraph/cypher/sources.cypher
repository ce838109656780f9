// The sources that are loaded.
MATCH (source:Source) WHERE source.mirgraph_id IS NOT NULL AND source.retired IS NULL
RETURN source.name AS name, source.release AS release, source.rows AS rows, source.file AS file,
       source.sha256 AS sha256
ORDER BY name, release
