// The statements that make the indexes again, other than those that come with a database or a constraint.
SHOW INDEXES YIELD name, createStatement, owningConstraint, type WHERE owningConstraint IS NULL AND type <> 'LOOKUP'
RETURN name, createStatement
