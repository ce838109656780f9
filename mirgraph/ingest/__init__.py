"""From sources' files to checked records, and from names to entities. Knows no database."""
