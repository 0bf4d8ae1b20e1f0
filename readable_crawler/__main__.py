"""`python -m readable_crawler`."""

import sys

from .cli.main import main

if __name__ == "__main__":
    sys.exit(main())
