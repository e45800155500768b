/// The views that `docs/exporting.md` promises. They use nothing but plain SQLite.
///
/// Their text is part of the released steps in `Schema`, and is stored in every catalog. So neither the views nor what
/// the functions here return may change, not even in layout. A view is changed by dropping and making it in a new step.
enum Views {
  static let version1: String = """
    \(books(adding: ""))
    CREATE VIEW v_book_authors AS SELECT l.book_id, b.title, n.name AS author, l.role FROM \(joined(.authors));
    CREATE VIEW v_book_series AS SELECT l.book_id, b.title, n.name AS series, l.number FROM \(joined(.series));
    CREATE VIEW v_book_tags AS SELECT l.book_id, b.title, n.name AS tag FROM \(joined(.tags));
    CREATE VIEW v_book_genres AS SELECT l.book_id, b.title, n.name AS genre FROM \(joined(.genres));
    CREATE VIEW v_reading_lists AS SELECT n.name AS list,
      row_number() OVER (PARTITION BY n.id ORDER BY l.place, b.sort_title NULLS LAST, b.sort_author, b.id) AS position,
      l.book_id, b.title
    FROM \(joined(.lists));
    CREATE VIEW v_editions AS SELECT e.book_id, b.title, e.isbn13, e.publisher, e.year, e.pages, e.language, e.format
    FROM editions e JOIN books b ON b.id = e.book_id;
    CREATE VIEW v_readings AS SELECT r.book_id, b.title, r.started, r.finished
    FROM readings r JOIN books b ON b.id = r.book_id;
    CREATE VIEW v_sources AS SELECT l.book_id, b.title, s.name AS source, r.key AS source_id
    FROM book_sources l JOIN books b ON b.id = l.book_id JOIN records r ON r.id = l.record_id
      JOIN sources s ON s.id = r.source_id;
    CREATE VIEW v_authors AS \(counted(.authors, as: "author", where: "role IS NULL"));
    CREATE VIEW v_tags AS \(counted(.tags, as: "tag"));
    CREATE VIEW v_genres AS \(counted(.genres, as: "genre"));
    CREATE VIEW v_years AS \(version1Years);
    CREATE VIEW v_ratings AS SELECT rating, count(*) AS books FROM books WHERE rating NOTNULL GROUP BY 1 ORDER BY 1 DESC;
    CREATE VIEW v_deleted AS SELECT book_id AS id, title, authors FROM deleted_books;
    CREATE VIEW v_history AS SELECT id AS number, strftime('%Y-%m-%dT%H:%M:%SZ', time, 'unixepoch') AS time,
      kind, summary, device, undone
    FROM journal ORDER BY clock DESC, nonce DESC;

    """

  static let version2: String = """
    DROP VIEW v_readings;
    CREATE VIEW v_readings AS SELECT r.book_id, b.title, r.started, r.finished, r.abandoned
    FROM readings r JOIN books b ON b.id = r.book_id;
    DROP VIEW v_years;
    CREATE VIEW v_years AS \(years(of: "books b"));
    DROP VIEW v_book_genres;
    CREATE VIEW v_book_genres AS SELECT l.book_id, b.title, n.name AS genre, b.genres_guessed AS guessed FROM \(joined(.genres));
    CREATE VIEW v_extras AS SELECT x.book_id, b.title, x.name, x.value FROM extras x JOIN books b ON b.id = x.book_id;
    """

  static let version3: String = """
    DROP VIEW v_books;
    \(books(adding: ", b.private, b.minutes_read, b.length_minutes"))
    DROP VIEW v_sources;
    CREATE VIEW v_sources AS SELECT l.book_id, b.title, coalesce((
        SELECT json_extract(body, '$.renameSource.to') FROM changes c CROSS JOIN journal j ON j.id = c.entry_id
        WHERE NOT names_records AND NOT j.undone AND json_extract(body, '$.renameSource.source') = s.name
        ORDER BY j.clock DESC, j.nonce DESC), s.name) AS source, r.key AS source_id
    FROM book_sources l JOIN books b ON b.id = l.book_id JOIN records r ON r.id = l.record_id
      JOIN sources s ON s.id = r.source_id;
    DROP VIEW v_deleted;
    CREATE VIEW v_deleted AS SELECT book_id AS id, title, authors, has_left AS left_source FROM deleted_books;
    CREATE VIEW v_highlights AS SELECT row_number() OVER (ORDER BY h.book_id, h.position) AS number,
      h.book_id, b.title, h.text, h.note, h.location, h.date
    FROM highlights h JOIN books b ON b.id = h.book_id;
    CREATE VIEW v_reading_days AS SELECT d.book_id, b.title, d.day, round(d.seconds / 60.0, 1) AS minutes
    FROM reading_days d JOIN books b ON b.id = d.book_id;
    """

  /// The view `v_books`. `laterColumns` are those that later formats added, each after a comma.
  private static func books(adding laterColumns: String) -> String {
    """
    CREATE VIEW v_books AS SELECT b.id, b.title,
      \(names(.authors, where: "l.role IS NULL")) AS authors,
      b.year, b.status, b.rating, b.favorite, b.added, b.acquired, b.last_read, b.read_count,
      \(names(.series)) AS series, \(names(.tags)) AS tags, \(names(.genres)) AS genres, \(names(.lists)) AS lists,
      \(firstOfEditions("isbn13")) AS isbn13, \(firstOfEditions("pages")) AS pages,
      x.review, x.notes, x.description, b.cover, x.pdf, b.sort_title, b.sort_author\(laterColumns)
    FROM books b LEFT JOIN book_texts x ON x.book_id = b.id;
    """
  }

  /// Finished readings and their pages by year. A reading that was given up has no `finished`.
  static func years(of books: String, where condition: String = "r.finished NOTNULL") -> String {
    """
    SELECT year, count(*) AS books, CAST(total(pages) AS INTEGER) AS pages, count(pages) AS books_with_pages FROM (
      SELECT CAST(substr(r.finished, 1, 4) AS INTEGER) AS year, \(firstOfEditions("pages")) AS pages
      FROM \(books) JOIN readings r ON r.book_id = b.id WHERE \(condition)
    ) GROUP BY 1 ORDER BY 1
    """
  }

  private static let version1Years: String = """
    SELECT CAST(substr(r.finished, 1, 4) AS INTEGER) AS year, count(*) AS books,
      CAST(total(\(firstOfEditions("pages"))) AS INTEGER) AS pages
    FROM books b JOIN readings r ON r.book_id = b.id
    WHERE r.finished NOTNULL AND NOT (b.status IS 'abandoned' AND r.finished IS b.last_read) GROUP BY 1 ORDER BY 1
    """

  /// A subquery for the names of a book `b`, in order and joined by semicolons.
  private static func names(_ kind: NameKind, where condition: String = "1") -> String {
    """
    (SELECT group_concat(name, '; ') FROM (SELECT n.name FROM \(kind.linkTable) l JOIN \(kind.table) n ON n.id = l.\(kind.idColumn)
        WHERE l.book_id = b.id AND \(condition) ORDER BY l.position))
    """
  }

  /// A subquery for the column's value in the first edition of a book `b` that has one.
  static func firstOfEditions(_ column: String) -> String {
    "(SELECT \(column) FROM editions WHERE book_id = b.id AND \(column) NOTNULL ORDER BY position LIMIT 1)"
  }

  /// The links `l` of a kind of name, joined with their names `n` and their books `b`.
  private static func joined(_ kind: NameKind) -> String {
    "\(kind.linkTable) l JOIN \(kind.table) n ON n.id = l.\(kind.idColumn) JOIN books b ON b.id = l.book_id"
  }

  /// A query for each name of a kind with the number of its books.
  private static func counted(_ kind: NameKind, as column: String, where condition: String = "1") -> String {
    """
    SELECT name AS \(column), (SELECT count(*) FROM \(kind.linkTable) WHERE \(kind.idColumn) = n.id AND \(condition)) AS books
    FROM \(kind.table) n ORDER BY sort_name, key
    """
  }
}
