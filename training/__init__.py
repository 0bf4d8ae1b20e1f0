"""Rebuild the shipped models from a labelled corpus: `python -m training CORPUS`."""
