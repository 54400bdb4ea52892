"""Finding words in documents, with plain tables: LocalDB has no full-text search.

Files are indexed in segments of up to 256. One row for each word and segment says, as bits, which of them have it.
Words are stored as hexadecimal, so that a prefix is a range in every collation.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from sqlalchemy import Connection, delete, exists, select

from wrangler_core.database.bulk import batched, delete_in, insert_columns, next_ids, select_in
from wrangler_core.database.model.catalog import page_text, search_slots, search_words

_SEGMENT = 256
_SHORTEST_PREFIX = 3
_WORD = re.compile(r"[^\W_]+")
_ACCENTS = re.compile("[\u0300-\u036f]")


def plain(text: str) -> str:
    """Without capitals or accents."""
    return text.lower() if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


def words_of(text: str) -> list[str]:
    return _WORD.findall(plain(text))


def store_text(connection: Connection, pages: Mapping[str, Mapping[int, str]]) -> None:
    """Replace the text of files, given by inventory id and page number."""
    for table in (page_text, search_slots):
        delete_in(connection, table.c.inventory_id, pages)
    texts = [
        (file_id, number, text.replace("\0", " ").encode("utf-8", "replace").decode())
        for file_id, file_pages in pages.items()
        for number, text in file_pages.items()
        if text.strip()
    ]
    insert_columns(connection, page_text, dict(zip(page_text.c.keys(), zip(*texts, strict=True), strict=False)))
    for file_ids in batched(dict.fromkeys(file_id for file_id, _, _ in texts), _SEGMENT):
        [segment] = next_ids(connection, "segment")
        members: dict[str, int] = defaultdict(int)
        for position, file_id in enumerate(file_ids):
            for word in set(words_of(" ".join(pages[file_id].values()))):
                members[word] |= 1 << position
        keyed: dict[str, int] = defaultdict(int)
        for word, bits in members.items():
            keyed[_key(word)] |= bits
        keys = sorted(keyed)
        columns = {"word": keys, "segment": [segment] * len(keys), "members": [f"{keyed[key]:x}" for key in keys]}
        insert_columns(connection, search_words, columns)  # type: ignore[arg-type]
        slots = range(segment * _SEGMENT, segment * _SEGMENT + len(file_ids))
        insert_columns(connection, search_slots, {"inventory_id": file_ids, "slot": slots})


def drop_unused_segments(connection: Connection) -> None:
    first = search_words.c.segment * _SEGMENT
    connection.execute(
        delete(search_words).where(~exists().where(search_slots.c.slot.between(first, first + _SEGMENT - 1)))
    )


def files_with(connection: Connection, words: Sequence[str]) -> Iterator[str]:
    """The files that have every word, or a longer one that starts with it. The latest read come first."""
    common: dict[int, int] | None = None
    for word in words:
        key, found = _key(word), defaultdict[int, int](int)
        last = key + "g" if len(word) >= _SHORTEST_PREFIX and not word.isdigit() else key
        query = select(search_words.c.segment, search_words.c.members).where(search_words.c.word.between(key, last))
        for segment, members in connection.execute(query):
            found[segment] |= int(members, 16)
        common = found if common is None else {segment: bits & found[segment] for segment, bits in common.items()}
    slots = (
        segment * _SEGMENT + position
        for segment, bits in sorted((common or {}).items(), reverse=True)
        for position in range(bits.bit_length())
        if bits >> position & 1
    )
    return (row[0] for row in select_in(connection, select(search_slots.c.inventory_id), search_slots.c.slot, slots))


def _key(word: str) -> str:
    return word.encode("utf-8", "replace").hex()[:48]
