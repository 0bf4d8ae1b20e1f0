"""What kind of page this is, whether a paywall cut it, and whether it needs a browser."""

from .classification import Classification, classify

__all__ = ["Classification", "classify"]
