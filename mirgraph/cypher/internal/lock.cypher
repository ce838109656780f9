// Take the lock that lets one command at a time change the graph. The transaction is never committed,
// so the node never exists, and the server frees the lock if the command dies.
MERGE (:MirgraphLock {mirgraph_id: 'lock'})
