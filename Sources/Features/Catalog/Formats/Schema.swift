/// The steps that make each format from the one before. Once released, a step's text never changes.
///
/// SQLite stores that text in every catalog, so its layout is fixed too. `docs/formats.md` describes the tables.
enum Schema {
  static let version1: String = facts + local + derived + Views.version1

  static let version2: String = """
    CREATE TABLE files (
      source_id INTEGER NOT NULL REFERENCES sources, entry_id INTEGER NOT NULL REFERENCES journal,
      part INTEGER NOT NULL, body TEXT NOT NULL,
      PRIMARY KEY (source_id, entry_id, part)
    ) STRICT, WITHOUT ROWID;
    ALTER TABLE journal ADD COLUMN follows INTEGER;
    UPDATE journal SET follows = (
      SELECT clock FROM journal earlier WHERE device ISNULL AND earlier.clock < journal.clock ORDER BY clock DESC
    ) WHERE device ISNULL;
    CREATE TABLE awaited_records (
      record_id INTEGER PRIMARY KEY REFERENCES records, clock INTEGER NOT NULL, body BLOB NOT NULL
    ) STRICT;
    CREATE TABLE inbox_files (path TEXT PRIMARY KEY, content TEXT NOT NULL) STRICT, WITHOUT ROWID;
    ALTER TABLE book_texts ADD COLUMN review_with_spoilers TEXT;
    ALTER TABLE books ADD COLUMN genres_guessed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE readings ADD COLUMN abandoned TEXT;
    \(ordered("extras", "name TEXT NOT NULL, value TEXT NOT NULL,"))
    \(ordered("other_texts", "field TEXT NOT NULL, text TEXT NOT NULL,"))
    \(Views.version2)
    """

  static let version3: String = """
    ALTER TABLE books ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE input_paths (path_hash TEXT PRIMARY KEY, is_own_export INTEGER NOT NULL) STRICT, WITHOUT ROWID;
    INSERT OR IGNORE INTO input_paths SELECT json_extract(body, '$.path'), s.name GLOB 'shelfie-*'
    FROM files JOIN sources s ON s.id = source_id WHERE json_extract(body, '$.rows') > 0;
    CREATE TABLE continued_keys (
      record_id INTEGER NOT NULL REFERENCES records, entry_id INTEGER NOT NULL REFERENCES journal, key TEXT NOT NULL,
      PRIMARY KEY (record_id, entry_id)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE source_files (
      path_hash TEXT NOT NULL, source_id INTEGER NOT NULL REFERENCES sources, file TEXT, UNIQUE (path_hash, source_id)
    ) STRICT;
    CREATE TABLE taken_cells (
      path_hash TEXT NOT NULL, row_digest INTEGER NOT NULL, column_name INTEGER NOT NULL,
      entry_id INTEGER NOT NULL REFERENCES journal, in_file INTEGER NOT NULL, in_catalog INTEGER NOT NULL,
      PRIMARY KEY (path_hash, row_digest, column_name, entry_id)
    ) STRICT, WITHOUT ROWID;
    ALTER TABLE inbox_files ADD COLUMN reading TEXT;
    ALTER TABLE deleted_books ADD COLUMN has_left INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE books ADD COLUMN minutes_read INTEGER;
    ALTER TABLE books ADD COLUMN length_minutes INTEGER;
    \(ordered("highlights", "text TEXT NOT NULL, note TEXT, location TEXT, date TEXT,"))
    \(ordered("reading_days", "day TEXT NOT NULL, seconds INTEGER NOT NULL,"))
    \(Views.version3)
    """

  /// Rows are added and then left alone, except by `KeyConflicts` and by the adoption of earlier formats.
  /// `journal.undone` is derived, from the undo entries.
  private static let facts: String = """
    CREATE TABLE journal (
      id INTEGER PRIMARY KEY, clock INTEGER NOT NULL, nonce INTEGER NOT NULL,
      time INTEGER NOT NULL, arrived INTEGER NOT NULL, device TEXT,
      kind TEXT NOT NULL, summary TEXT NOT NULL, undone INTEGER NOT NULL DEFAULT 0,
      UNIQUE (clock, nonce)
    ) STRICT;
    CREATE TABLE sources (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE) STRICT;
    CREATE TABLE records (id INTEGER PRIMARY KEY, source_id INTEGER NOT NULL REFERENCES sources, key TEXT NOT NULL) STRICT;
    CREATE UNIQUE INDEX records_by_key ON records (source_id, key);
    CREATE TABLE record_versions (
      record_id INTEGER NOT NULL REFERENCES records, entry_id INTEGER NOT NULL REFERENCES journal,
      part INTEGER NOT NULL, mode INTEGER NOT NULL, body BLOB NOT NULL,
      PRIMARY KEY (record_id, entry_id, part)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE import_parts (
      entry_id INTEGER NOT NULL REFERENCES journal, part INTEGER NOT NULL, as_of INTEGER,
      PRIMARY KEY (entry_id, part)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE confirmations (
      record_id INTEGER NOT NULL REFERENCES records, entry_id INTEGER NOT NULL REFERENCES journal,
      version_clock INTEGER NOT NULL,
      PRIMARY KEY (record_id, entry_id)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE links (
      record_id INTEGER NOT NULL REFERENCES records, entry_id INTEGER NOT NULL REFERENCES journal,
      cluster_id INTEGER REFERENCES records, partner_id INTEGER REFERENCES records, rule TEXT,
      PRIMARY KEY (record_id, entry_id)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX links_by_cluster ON links (cluster_id);
    CREATE TABLE changes (
      id INTEGER PRIMARY KEY, entry_id INTEGER NOT NULL REFERENCES journal, sequence INTEGER NOT NULL,
      names_records INTEGER NOT NULL, body TEXT NOT NULL,
      UNIQUE (entry_id, sequence)
    ) STRICT;
    CREATE INDEX changes_to_catalog ON changes (id) WHERE NOT names_records;
    CREATE TABLE change_records (
      change_id INTEGER NOT NULL REFERENCES changes, position INTEGER NOT NULL,
      record_id INTEGER NOT NULL REFERENCES records,
      PRIMARY KEY (change_id, position)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX change_records_by_record ON change_records (record_id);
    CREATE TABLE key_references (
      kind TEXT NOT NULL, key TEXT NOT NULL, entry_id INTEGER NOT NULL REFERENCES journal, value TEXT NOT NULL,
      PRIMARY KEY (kind, key, entry_id)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX key_references_by_entry ON key_references (entry_id);

    """

  /// Neither facts nor derived: these are never synced, and `rebuild` leaves them alone.
  private static let local: String = """
    CREATE TABLE imported_files (digest TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
    CREATE TABLE packed_covers (file TEXT PRIMARY KEY, image BLOB NOT NULL) STRICT;
    CREATE TABLE backup_mark (time INTEGER NOT NULL) STRICT;
    CREATE TABLE remembered_answers (question TEXT PRIMARY KEY, answer TEXT, time INTEGER NOT NULL) STRICT;

    """

  /// These tables follow from the facts, and `rebuild` makes their rows again.
  private static let derived: String = """
    CREATE TABLE covers (file TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
    CREATE TABLE books (
      id INTEGER PRIMARY KEY REFERENCES records, title TEXT, sort_title TEXT, sort_author TEXT, year INTEGER,
      status TEXT, rating REAL, favorite INTEGER NOT NULL, added TEXT, acquired TEXT, last_read TEXT,
      read_count INTEGER NOT NULL, average_rating REAL, cover TEXT REFERENCES covers, genres_stated INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX books_by_cover ON books (cover) WHERE cover IS NOT NULL;
    CREATE TABLE book_texts (
      book_id INTEGER PRIMARY KEY REFERENCES books, review TEXT, notes TEXT, description TEXT, cover_url TEXT, pdf TEXT
    ) STRICT;
    \(named("authors", linkedBy: "book_authors", "author_id", with: "role TEXT,"))
    \(named("series", linkedBy: "book_series", "series_id", with: "number TEXT,"))
    \(named("tags", linkedBy: "book_tags", "tag_id"))
    \(named("genres", linkedBy: "book_genres", "genre_id"))
    \(named("lists", linkedBy: "list_entries", "list_id", with: "place REAL NOT NULL,"))
    \(ordered("editions", "isbn13 TEXT, publisher TEXT, year INTEGER, pages INTEGER, language TEXT, format TEXT,"))
    CREATE INDEX editions_by_isbn ON editions (isbn13) WHERE isbn13 IS NOT NULL;
    \(ordered("identifiers", "scheme TEXT NOT NULL, value TEXT NOT NULL,"))
    \(ordered("readings", "started TEXT, finished TEXT,"))
    \(ordered("book_subjects", "subject TEXT NOT NULL,"))
    \(ordered("book_sources", "record_id INTEGER NOT NULL REFERENCES records,"))
    CREATE TABLE merged_records (
      record_id INTEGER PRIMARY KEY REFERENCES records, book_id INTEGER NOT NULL REFERENCES records
    ) STRICT;
    CREATE INDEX merged_records_by_book ON merged_records (book_id);
    CREATE TABLE deleted_books (book_id INTEGER PRIMARY KEY REFERENCES records, title TEXT NOT NULL, authors TEXT NOT NULL) STRICT;
    CREATE TABLE cited_keys (
      book_id INTEGER NOT NULL REFERENCES records, key TEXT NOT NULL, PRIMARY KEY (book_id, key)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX cited_keys_by_key ON cited_keys (key);
    CREATE VIRTUAL TABLE book_search USING fts5(title, authors, texts, tokenize = 'ascii', columnsize = 0);
    INSERT INTO book_search (book_search, rank) VALUES ('hashsize', 33554432);

    """

  /// A table of names, and the table that ties them to books. `spelling` is the name as that book's source has it.
  private static func named(
    _ table: String, linkedBy link: String, _ column: String, with extraColumn: String = ""
  ) -> String {
    """
    CREATE TABLE \(table) (
      id INTEGER PRIMARY KEY, key TEXT NOT NULL, name TEXT NOT NULL, sort_name TEXT NOT NULL,
      declared INTEGER NOT NULL DEFAULT 0
    ) STRICT;
    CREATE UNIQUE INDEX \(table)_by_key ON \(table) (key);
    \(ordered(link, "\(column) INTEGER NOT NULL REFERENCES \(table), spelling TEXT NOT NULL, \(extraColumn)"))
    CREATE INDEX \(link)_by_name ON \(link) (\(column));
    """
  }

  /// A table of which each book has some rows, in order.
  private static func ordered(_ table: String, _ columns: String) -> String {
    """
    CREATE TABLE \(table) (
      book_id INTEGER NOT NULL REFERENCES books, position INTEGER NOT NULL,
      \(columns)
      PRIMARY KEY (book_id, position)
    ) STRICT, WITHOUT ROWID;
    """
  }
}
