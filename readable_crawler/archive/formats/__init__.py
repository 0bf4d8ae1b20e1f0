"""File formats that are written whole: Parquet, EPUB and Atom. Each writer is imported only when it is used."""
