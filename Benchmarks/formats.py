"""Import speed and memory for each syntax, and how fast a hostile file is refused."""
import gzip
import json

from harness import Catalog, finish, goodreads_csv, median, report, report_refusal, scratch

BOOKS = 50_000
MIB = 1 << 20


def edition(n):
    return json.dumps({
        "key": f"/books/OL{n}M", "type": {"key": "/type/edition"}, "title": f"Title {n}", "publishers": ["Press"],
        "authors": [{"key": f"/authors/OL{n // 3}A"}], "works": [{"key": f"/works/OL{n}W"}], "publish_date": "May 1999",
        "subjects": [f"Subject {n % 500}", "Fiction"], "number_of_pages": 100 + n % 400, "covers": [n], "revision": 3})


def review(n):
    return (f"<review><book><id>{n}</id><title>Title {n}</title><description>{'A blurb. ' * 40}</description><authors>"
            f"<author><name>Author {n // 3}</name></author></authors></book><rating>{n % 6}</rating><shelves>"
            f'<shelf name="read" exclusive="true"/><shelf name="shelf-{n % 50}"/></shelves>'
            "<date_added>Sun Aug 23 09:25:13 -0700 2015</date_added></review>\n")


def files():
    numbers = range(1, BOOKS + 1)
    table = goodreads_csv(BOOKS).read_text()
    yield "Goodreads CSV", table.encode()
    yield "Goodreads CSV in UTF-16", table.encode("utf-16")
    yield "Goodreads XML", f"<GoodreadsResponse><reviews>{''.join(map(review, numbers))}</reviews></GoodreadsResponse>".encode()
    yield "Open Library dump, gzipped", gzip.compress(
        "".join(f"/type/edition\t/books/OL{n}M\t3\t2020\t{edition(n)}\n" for n in numbers).encode(), 1)


def compare_yaml_with_json():
    books = [{"title": f"Title {n}", "authors": f"Author {n // 3}", "tags": f"a, tag {n % 50}"}
             for n in range(1, BOOKS + 1)]
    as_yaml = "".join("- " + "  ".join(f"{key}: {value}\n" for key, value in book.items()) for book in books)

    def measure(text):
        path = scratch() / "input"
        path.write_text(text)
        return median(lambda: Catalog().measure("import", path))

    json_seconds, json_mib = measure(json.dumps(books))
    report(f"import {BOOKS:,} books, plain JSON", f"{json_seconds:.2f} s, {json_mib:.0f} MiB")
    seconds, mib = measure(as_yaml)
    report(f"import {BOOKS:,} books, YAML", f"{seconds:.2f} s, {mib:.0f} MiB", "at most 3x their JSON",
           seconds <= 3 * json_seconds)


def alias_bomb():
    """Ten levels, each of which has the one before it ten times."""
    levels = [f"level{n}: &level{n} [{', '.join([f'*level{n - 1}'] * 10)}]\n" for n in range(1, 11)]
    return ("level0: &level0\n  - title: Title\n" + "".join(levels)).encode()


def hostile_files():
    yield "a 64 MiB line", b"title\n" + b"a" * 64 * MIB
    yield "a 64 MiB JSON string", b'[{"title": "' + b"a" * 64 * MIB
    yield "a 64 MiB XML element", b"<GoodreadsResponse><book><title>" + b"a" * 64 * MIB
    yield "a million levels of JSON", b"[" * MIB
    yield "a 64 MiB YAML string", b"- title: " + b"a" * 64 * MIB
    yield "a million levels of YAML", b"- " + b"[" * MIB
    yield "a YAML alias bomb", alias_bomb()
    yield "a YAML list of one huge alias", b"- &book {title: T, tags: [" + b"a, " * 50_000 + b"]}\n" + b"- *book\n" * 50_000
    yield "a gzip bomb", gzip.compress(b"title\n" + b"\n" * 256 * MIB)


def main():
    path = scratch() / "input"
    for name, content in files():
        path.write_bytes(content)
        seconds, mib = Catalog().measure("import", path)
        report(f"import {BOOKS:,} books, {name}", f"{seconds:.2f} s, {mib:.0f} MiB")
    compare_yaml_with_json()
    for name, content in hostile_files():
        report_refusal(name, content)
    finish()


if __name__ == "__main__":
    main()
