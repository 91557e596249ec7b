"""Storage: the schema, its migrations, the ledger and the queries."""
