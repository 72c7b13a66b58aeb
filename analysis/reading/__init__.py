"""Any SOURCE as a typed table: the store, a database, a DataFrame, or a file as people really save it."""
