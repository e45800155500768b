import Catalog
import Platform

/// What a run remembers of the files in its inbox, so that it takes each content once.
final class Inbox {
  private let catalog: Catalog
  private let coverFolder: String
  private var contents: [String: String] = [:]
  private var digests: [String] = []

  init(_ catalog: Catalog, coverFolder: String?) {
    self.catalog = catalog
    self.coverFolder = coverFolder.map(Path.absolute) ?? ""
  }

  /// Whether the file is as the last run found it, or is a file that was imported under another name.
  func hasImported(_ path: String, digest: String) throws -> Bool {
    if let last = try catalog.lastContent(ofInboxFile: Path.absolute(path)), !last.hasPrefix(Self.unreadable) {
      return last == digest || last == digest + coverFolder + "\n"
    }
    guard try digests.contains(digest) || catalog.hasImportedFile(digest: digest) else { return false }
    guard try catalog.lastContent(ofInboxFile: Path.absolute(path)) == nil else { return false }
    contents[Path.absolute(path)] = digest
    return true
  }

  /// A file with covers that were not allowed is read again when another folder of covers is.
  func noteImported(_ path: String, digest: String, hasRefusedCovers: Bool) {
    contents[Path.absolute(path)] = hasRefusedCovers ? digest + coverFolder + "\n" : digest
    digests.append(digest)
  }

  /// A stray file is reported once for each content. It is still tried each time, since a later version may read it.
  func isNews(unreadable path: String) throws -> Bool {
    guard let digest = try? SHA256.hex(ofFile: path) else { return true }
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
