// The statements that make the constraints again.
SHOW CONSTRAINTS YIELD name, createStatement
