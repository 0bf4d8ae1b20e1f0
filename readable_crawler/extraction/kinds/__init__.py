"""What kind of page this is, whether a paywall cut it, and whether it needs a browser."""

from .verdict import Verdict, classify

__all__ = ["Verdict", "classify"]
