import Books
import Pipeline

/// What commands say about the files that they write, and about those that were in the folder already.
extension Context {
  private static let mostBlockedShown: Int = 20

  /// Such as "Wrote books.csv (40 books)" or "Unchanged books.csv (40 books)".
  func printWritten(_ path: String, isChanged: Bool, contents: String? = nil) {
    let verb = isChanged ? "Wrote" : "Unchanged"
    var line: Text = "\(verb) \(path, .bold)"
    if let contents { line += " (\(contents))" }
    print(line)
  }

  /// Names the earlier files that were removed or repainted, and those that could not be touched.
  ///
  /// A file that had to stay makes the command one that is done in part.
  func showCleanup(of files: FileChanges) {
    if let withdrawn = Self.firstAndCount(of: files.withdrawn) {
      print("Removed \(withdrawn), which showed what is now private, left out or deleted")
    }
    if let repainted = Self.firstAndCount(of: files.repainted) {
      print("Brought \(repainted) up to date")
    }

    let blocked = files.blocked.sorted { $0.path < $1.path }
    for refusal in blocked.prefix(Self.mostBlockedShown) {
      warn("\(refusal.description)")
    }
    let unlisted = blocked.count - Self.mostBlockedShown
    if unlisted > 0 { warn("\(unlisted.counting("more file")) stayed likewise; --json lists them all") }
    if !blocked.isEmpty { isPartial = true }
  }

  /// Such as "a.png and 2 more files", or nil if there are no paths.
  private static func firstAndCount(of paths: [String]) -> String? {
    guard let first = paths.first else { return nil }
    guard paths.count > 1 else { return first }
    return "\(first) and \((paths.count - 1).counting("more file"))"
  }
}
