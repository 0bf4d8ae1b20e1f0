"""Things about this machine that a user should hear once, however many pages they touch."""

import logging
from functools import cache

logger = logging.getLogger(__name__)


@cache
def warn_once(message: str) -> None:
    logger.warning(message)
