// The trained models, newest first.
MATCH (run:Run) WHERE run.mirgraph_id IS NOT NULL AND run.retired IS NULL
RETURN properties(run) AS run
ORDER BY run.created DESC
