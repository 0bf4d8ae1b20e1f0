"""Point the links between archived pages at their notes, in a folder that an export has filled."""

import posixpath
from functools import partial
from urllib.parse import unquote, urldefrag

from ...archive.archive import Archive
from ...archive.note_edits import read_unedited
from ...extraction.markdown import link_destination, replace_links
from ...extraction.urls import is_web_url, url_key
from .stores import Store


def link_notes(archive: Archive, feed: int, store: Store) -> int:
    """Returns the number of notes that changed. Edited notes stay, and so do links to pages without a note."""
    linker, changed = _Linker(archive, feed, store), 0
    for name in linker.present.values():
        if (data := store.get(name)) and (note := read_unedited(data)):
            body = replace_links(note.body, partial(linker.destination, posixpath.dirname(name)))
            if body != note.body:
                store.put(name, note.with_body(body))
                changed += 1
    return changed


class _Linker:
    def __init__(self, archive: Archive, feed: int, store: Store) -> None:
        self._archive = archive
        names, files = archive.outbox.note_names(feed), set(store.names(""))
        self.present = {article_id: name for article_id, name in names.items() if name in files}
        self._deleted = {name: article_id for article_id, name in names.items() if name not in files}

    def destination(self, folder: str, link: str) -> str | None:
        """Where a link in a note in this folder should lead instead. One to a deleted note goes back to the web."""
        address, fragment = urldefrag(link)
        if is_web_url(link):
            name = self.present.get(self._archive.id_of(link) or "")
            fragment = fragment if "#" not in url_key(link) else ""  # a script's route is part of the address
            new = name and posixpath.relpath(f"/{name}", f"/{folder}").replace("%", "%25")
        else:
            article_id = self._deleted.get(posixpath.normpath(posixpath.join(folder, unquote(address))))
            new = article_id and self._archive.lead_of(article_id)
        return new and link_destination(f"{new}#{fragment}" if fragment else new)
