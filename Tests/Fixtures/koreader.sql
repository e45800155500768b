-- A made-up statistics.sqlite3 of KOReader.
CREATE TABLE book (id INTEGER PRIMARY KEY, title TEXT, authors TEXT, series TEXT, md5 TEXT);
INSERT INTO book VALUES
  (1, 'Salt Road', 'Mara Quill', 'Roads #2', 'a'),
  (2, 'Ember', 'Bo Chen' || char(10) || 'Ann Lee', 'N/A', 'b'),
  (3, 'scan', 'N/A', 'N/A', 'c');
CREATE TABLE page_stat_data (id_book INTEGER, page INTEGER, start_time INTEGER, duration INTEGER, total_pages INTEGER);

-- All 60 pages of Salt Road, 20 a day from 1 March 2024, at three minutes each.
WITH RECURSIVE pages (page) AS (SELECT 1 UNION ALL SELECT page + 1 FROM pages WHERE page < 60)
INSERT INTO page_stat_data SELECT 1, page, 1709294400 + (page - 1) / 20 * 86400 + page * 180, 180, 60 FROM pages;

-- A look at the first and the last page of Ember on 5 March, and at a picture.
INSERT INTO page_stat_data VALUES (2, 1, 1709640000, 600, 300), (2, 300, 1709640600, 600, 300), (3, 1, 1709650000, 60, 1);
