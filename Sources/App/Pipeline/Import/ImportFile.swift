import Catalog
import Importers
import Platform

/// One file of an import, and how it was found.
package struct ImportFile: Sendable {
  /// Where a file that was downloaded came from.
  struct Download {
    /// The URL without its query, which may hold a key.
    let address: String
    let path: String
    /// The download is one shelf of several, or has come short.
    let isPart: Bool
  }

  /// The zip archive that a file is packed in.
  struct Packing {
    let archive: String
    /// The digest of the file's own content.
    let digest: String
  }

  static let calibreDatabase: String = "metadata.db"
  private static let pathHashLength: Int = 12

  package internal(set) var input: ImportInput
  /// Nil for standard input and downloads. For a member of an archive, the archive's path and the member's name.
  var path: String?
  /// The folder or archive that was named in its place. Nobody asked for such a file by name, so one that cannot be
  /// read is skipped, with a warning, and it may not bring in pictures from elsewhere.
  var folder: String?
  var download: Download?
  /// The rest of a list that came in pages, or the other EPUBs of a shelf.
  var laterPages: [ImportFile] = []
  /// Nil unless the file is a member of an archive.
  var packed: Packing?
  /// The sheets that are left to read, in a workbook that holds the lists of several sources.
  var sheets: [String]?

  /// The file's `digest`, if it is in an inbox.
  var inboxDigest: String?
  /// An inbox has had the file before, and it is read again for the sake of new options or covers.
  var isUnchanged: Bool = false
  /// It is passed over unless its rows are the known ones, and none of them gains a review.
  var isReadToHide: Bool = false

  var isFromFolder: Bool { folder != nil }
  var isStandardInput: Bool { path == nil && download == nil }

  /// Whether it stands for all the Markdown notes of the folder at `path`.
  var isNotes: Bool { input.notes != nil }

  var isEbook: Bool {
    guard let path, !isNotes else { return false }
    return Path.fileExtension(of: path) == "epub"
  }

  /// The file on disk that holds it: its archive, or itself.
  var storedPath: String? { packed?.archive ?? path }

  /// The file's name without its folder, or the address of a download.
  var name: String {
    if let path { return Path.name(of: isNotes ? Path.absolute(path) : path) }
    return download?.address ?? input.name
  }

  /// False for a pipe, which can be read only once.
  var canBeReadAgain: Bool {
    guard let storedPath else { return input.isInMemory }
    return isNotes || Files.isRegular(storedPath)
  }

  /// The hash by which a source remembers where the file was found.
  var pathHash: String {
    if let path { return Catalog.hash(ofPath: path) }
    let address = download?.address ?? "-"
    return String(SHA256.hex(of: address).prefix(Self.pathHashLength))
  }

  /// When the file was last saved, in seconds since 1970.
  var saved: Int? {
    if let notes = input.notes { return notes.saved }
    guard let storedPath, Files.isRegular(storedPath) else { return nil }
    return Files.status(storedPath)?.st_mtim.tv_sec
  }

  /// The name of a new source, for a file that comes from no known service: "books" for `books.csv.gz`.
  var stem: String {
    guard var path = path ?? download?.path else { return "stdin" }
    if Path.fileExtension(of: path) == "gz" {
      path = Path.stem(of: path)
    }

    let stem = (isNotes ? name : Path.stem(of: path)).composed
    // "manual" is the source of the books that were added by hand.
    if stem == "manual" { return "manual-file" }
    return stem
  }

  /// The digest by which an inbox recognizes the file's content. Nil if the file cannot be read.
  var digest: String? {
    if let packed { return packed.digest }
    if let notes = input.notes { return notes.digest }
    guard let path else { return nil }

    // A shelf of EPUBs is too large to read through every night, so path, size and time stand in for the content.
    if isEbook, let status = Files.status(path) {
      return SHA256.hex(
        of: "\(Path.absolute(path))\n\(status.st_size) \(status.st_mtim.tv_sec) \(status.st_mtim.tv_nsec)")
    }

    // A database's latest changes may be in its write-ahead log.
    var logDigest: String?
    if Path.name(of: path) == Self.calibreDatabase {
      logDigest = try? SHA256.hex(ofFile: path + "-wal")
    }
    guard let fileDigest = try? SHA256.hex(ofFile: path) else { return nil }
    guard let logDigest else { return fileDigest }
    return SHA256.hex(of: fileDigest + logDigest)
  }
}
