-- A made-up KoboReader.sqlite. Whatever starts with "zq" must never reach a catalog.
CREATE TABLE content (
  ContentID TEXT, ContentType TEXT, BookID TEXT, Title TEXT, Attribution TEXT, ISBN TEXT, Accessibility INTEGER,
  MimeType TEXT, IsDownloaded, ReadStatus INTEGER, TimeSpentReading INTEGER, LastTimeStartedReading TEXT,
  LastTimeFinishedReading TEXT, DateLastRead TEXT, ___UserID TEXT);
INSERT INTO content VALUES
  ('salt', '6', NULL, 'Salt Road (Spanish Edition)', 'Mara Quill', NULL, 1, 'application/x-kobo-epub+zip', 'true', 2, 18000,
    '2024-03-09T20:00:00Z', '2024-05-01T20:00:00Z', '2024-05-01T20:00:00Z', 'zquser'),
  ('salt!!1', '9', 'salt', 'Chapter One', NULL, NULL, 1, NULL, 1, 0, 0, NULL, NULL, NULL, 'zquser'),
  ('ember', '6', NULL, 'Ember', 'Chen, Bo', 'urn:uuid:1', -1, 'application/epub+zip', 1, 1, 1200,
    '2024-06-01T20:00:00.000', NULL, '2024-06-02T20:00:00Z', 'zquser'),
  ('taste', '6', NULL, 'A Taste', 'Ann Lee', NULL, 6, NULL, 'true', 0, 0, NULL, NULL, NULL, 'zquser'),
  ('post', '6', NULL, 'Ten Tips', 'A Blog', NULL, 1, 'application/x-kobo-html+pocket', 'true', 2, 60, NULL, NULL, NULL, NULL);
CREATE TABLE Event (EventType INTEGER, ContentID TEXT, FirstOccurrence TEXT, LastOccurrence TEXT);
INSERT INTO Event VALUES
  (3, 'salt', '2024-03-01T20:00:00.000', '2024-03-10T20:00:00.000'),
  (5, 'salt', '2024-03-10T20:00:00.000', '2024-03-10T20:00:00.000');
CREATE TABLE Bookmark (VolumeID TEXT, Text TEXT, Annotation TEXT, DateCreated TEXT, Hidden, UserID TEXT);
INSERT INTO Bookmark VALUES
  ('salt', ' The road was white. ', 'Cold', '2024-03-02T20:00:00Z', 'false', 'zquser'),
  ('salt', 'Taken back.', NULL, '2024-03-03T20:00:00Z', 'true', 'zquser'),
  ('salt', NULL, NULL, '2024-03-04T20:00:00Z', 0, 'zquser');
CREATE TABLE user (UserID TEXT, UserEmail TEXT, AuthToken TEXT, RefreshToken TEXT, ___DeviceID TEXT);
INSERT INTO user VALUES ('zquser', 'zqmail@example.org', 'zqtoken', 'zqrefresh', 'zqserial');
