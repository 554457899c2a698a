"""What tieout keeps on disk: the warehouse and the ledger."""
