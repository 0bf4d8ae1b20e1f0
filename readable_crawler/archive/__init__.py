"""The archive folder: the ledger, the records, the original responses and the pictures. Private."""
