"""newspaper4k over urls.txt, with a process for each core."""

import json
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""

from newspaper import Article


def record(url: str) -> str:
    try:
        article = Article(url, fetch_images=False, follow_meta_refresh=False).download().parse()
    except Exception:  # such a page counts as not stored
        return ""
    return json.dumps({"url": url, "title": article.title, "text": article.text}) + "\n"


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool, Path("peer.jsonl").open("w") as output:
        output.writelines(pool.map(record, Path("urls.txt").read_text().split(), chunksize=8))
