"""Split sites among machines that do not talk to each other."""

import hashlib
import re
from dataclasses import dataclass

MAX_SHARDS = 10_000


@dataclass(frozen=True, slots=True)
class Shard:
    number: int
    count: int

    @classmethod
    def parse(cls, value: object) -> "Shard":
        written = re.fullmatch(r"(\d{1,9}) ?/ ?(\d{1,9})", str(value).strip())
        if not written or not 1 <= int(written[1]) <= int(written[2]):
            raise ValueError("I/N, with I counted from 1 to N, such as 1/4")
        if int(written[2]) > MAX_SHARDS:
            raise ValueError(f"one of at most {MAX_SHARDS:,}")
        return cls(int(written[1]), int(written[2]))

    def __str__(self) -> str:
        return f"{self.number}/{self.count}"

    def holds(self, site: str) -> bool:
        """Rendezvous hashing: the shard with the highest weight gets the site, so adding a shard moves few sites.

        Each machine's archive depends on this assignment, so the weights must never change.
        """
        own = _weight(self.number, site)
        return all(_weight(other, site) <= own for other in range(1, self.count + 1))


def _weight(number: int, site: str) -> bytes:
    return hashlib.sha256(f"{number} {site}".encode()).digest()
