"""What outlives a run: the ledger, original responses and pictures. Private."""
