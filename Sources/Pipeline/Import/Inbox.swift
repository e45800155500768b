import Catalog
import Platform

/// What a run remembers of the files in its inbox, so that it takes each content once.
final class Inbox {
  private let catalog: Catalog
  private let coverFolder: String
  /// Format 1 remembered contents but not paths, so on the first run after it only the time tells that a file changed.
  private let lastImportOfFormat1: Int?
  private var contents: [String: String] = [:]
  private var digests: [String] = []

  init(_ catalog: Catalog, coverFolder: String?) throws {
    self.catalog = catalog
    self.coverFolder = coverFolder.map(Path.absolute) ?? ""
    lastImportOfFormat1 = try catalog.knowsInboxPaths() ? nil : catalog.entries().last { $0.kind == .import }?.time
  }

  /// Whether the file is as the last run found it, or is a file that was imported under another name.
  ///
  /// With `isGivenAge`, a file that was taken for an old one is read again.
  func hasImported(_ path: String, digest: String, isGivenAge: Bool) throws -> Bool {
    if let last = try catalog.lastContent(ofInboxFile: Path.absolute(path)) {
      return last == digest || last == "\(digest) covers:\(coverFolder)" || (last == "\(digest) old" && !isGivenAge)
    }
    guard try digests.contains(digest) || catalog.hasImportedFile(digest: digest),
      Files.status(path)?.st_mtim.tv_sec ?? 0 < lastImportOfFormat1 ?? .max
    else { return false }
    contents[Path.absolute(path)] = digest
    return true
  }

  /// A file with covers that were not allowed is read again when another folder of covers is.
  func noteImported(_ path: String, digest: String, hasRefusedCovers: Bool, isOld: Bool) {
    contents[Path.absolute(path)] = digest + (hasRefusedCovers ? " covers:\(coverFolder)" : isOld ? " old" : "")
    digests.append(digest)
  }

  /// A stray file is reported once for each content. It is still tried each time, since a later version may read it.
  func isNews(unreadable path: String, digest: String) throws -> Bool {
    let (place, content) = (Path.absolute(path), Self.unreadable + digest)
    guard try catalog.lastContent(ofInboxFile: place) != content else { return false }
    contents[place] = content
    // Format 1 kept the same under this name.
    return try !catalog.hasImportedFile(digest: "\(content):\(place)")
  }

  /// Use it inside a write.
  func save() throws {
    for (path, content) in contents { try catalog.remember(content: content, ofInboxFile: path) }
    for digest in digests { try catalog.rememberImportedFile(digest: digest) }
  }

  private static let unreadable: String = "unreadable:"
}
