"""Settings, the SQL model graph, the warehouse and the ledger. Nothing here knows a domain by name."""
