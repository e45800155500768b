-- The tables that shelfie reads of a Calibre library, with three made-up books.
CREATE TABLE books (id INTEGER PRIMARY KEY, title TEXT, timestamp TEXT, pubdate TEXT, series_index REAL, path TEXT,
  uuid TEXT, has_cover BOOL, last_modified TEXT);
CREATE TABLE authors (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE books_authors_link (id INTEGER PRIMARY KEY, book INTEGER, author INTEGER);
CREATE TABLE series (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE books_series_link (id INTEGER PRIMARY KEY, book INTEGER, series INTEGER);
CREATE TABLE tags (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE books_tags_link (id INTEGER PRIMARY KEY, book INTEGER, tag INTEGER);
CREATE TABLE ratings (id INTEGER PRIMARY KEY, rating INTEGER);
CREATE TABLE books_ratings_link (id INTEGER PRIMARY KEY, book INTEGER, rating INTEGER);
CREATE TABLE comments (id INTEGER PRIMARY KEY, book INTEGER, text TEXT);
CREATE TABLE identifiers (id INTEGER PRIMARY KEY, book INTEGER, type TEXT, val TEXT);
CREATE TABLE data (id INTEGER PRIMARY KEY, book INTEGER, format TEXT, name TEXT);
CREATE TABLE custom_columns (id INTEGER PRIMARY KEY, label TEXT, name TEXT, datatype TEXT, is_multiple BOOL,
  normalized BOOL, mark_for_delete BOOL);
CREATE TABLE custom_column_1 (id INTEGER PRIMARY KEY, book INTEGER, value BOOL);
CREATE TABLE custom_column_2 (id INTEGER PRIMARY KEY, book INTEGER, value TEXT);
CREATE TABLE custom_column_3 (id INTEGER PRIMARY KEY, value TEXT);
CREATE TABLE books_custom_column_3_link (id INTEGER PRIMARY KEY, book INTEGER, value INTEGER);
CREATE VIEW meta AS SELECT sortconcat(id, title) FROM books;

INSERT INTO books VALUES
  (1, 'Salt', '2020-01-02 10:00:00.5+00:00', '1998-12-31 23:00:00+00:00', 2.5, 'Lee/Salt (1)', 'u-1', 1, '2024-01-01 00:00:00+00:00'),
  (2, 'Rain', '2020-01-02 10:00:00+00:00', '0101-01-01 00:00:00+00:00', 1, '../outside', 'u-2', 1, '2024-01-01 00:00:00+00:00'),
  (3, 'Fog', '2020-01-02 10:00:00+00:00', '0101-01-01 00:00:00+00:00', 1, 'link', 'u-3', 1, '2024-01-01 00:00:00+00:00');
INSERT INTO authors VALUES (1, 'Bo Chen'), (2, 'Lee| Ann'), (3, 'Unknown');
INSERT INTO books_authors_link VALUES (1, 1, 2), (2, 1, 1), (3, 2, 3), (4, 3, 1), (5, 9, 1);
INSERT INTO series VALUES (1, 'Tides');
INSERT INTO books_series_link VALUES (1, 1, 1);
INSERT INTO tags VALUES (1, 'sea');
INSERT INTO books_tags_link VALUES (1, 1, 1);
INSERT INTO ratings VALUES (1, 9);
INSERT INTO books_ratings_link VALUES (1, 1, 1);
INSERT INTO comments VALUES (1, 1, '<p>Wet &amp; cold.</p>');
INSERT INTO identifiers VALUES (1, 1, 'isbn', '9780141439587');
INSERT INTO data VALUES (1, 1, 'PDF', 'Salt');
INSERT INTO custom_columns VALUES (1, 'read', 'Done?', 'bool', 0, 0, 0), (2, 'date_read', 'When', 'datetime', 0, 0, 0),
  (3, 'moods', 'Moods', 'text', 1, 1, 0), (4, 'progress', 'Progress', 'composite', 0, 0, 0);
INSERT INTO custom_column_1 VALUES (1, 1, 1), (2, 2, 0);
INSERT INTO custom_column_2 VALUES (1, 1, '2023-05-05 23:00:00+00:00');
INSERT INTO custom_column_3 VALUES (1, 'dark'), (2, 'slow');
INSERT INTO books_custom_column_3_link VALUES (1, 1, 1), (2, 1, 2);
