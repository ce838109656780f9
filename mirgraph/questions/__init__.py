"""A biologist's questions: look a name up, explain a prediction, annotate a table, test pathways, write a report."""
