import Books
import Pipeline

/// What every command that writes a folder says about the files that were in it.
extension Context {
  private static let mostBlockedShown: Int = 20

  /// A file that had to stay makes the command one that is done in part.
  func show(tidying files: FileChanges) {
    if let first = files.withdrawn.first {
      print(
        "Removed \(first)\(Self.others(in: files.withdrawn)), which showed what is now private, left out or deleted")
    }
    if let first = files.repainted.first {
      print("Brought \(first)\(Self.others(in: files.repainted)) up to date")
    }
    let blocked = files.blocked.sorted { $0.path < $1.path }
    for refusal in blocked.prefix(Self.mostBlockedShown) { warn("\(refusal.description)") }
    if blocked.count > Self.mostBlockedShown {
      warn("\((blocked.count - Self.mostBlockedShown).counting("more file")) stayed likewise; --json lists them all")
    }
    if !blocked.isEmpty { isPartial = true }
  }

  private static func others(in paths: [String]) -> String {
    paths.count > 1 ? " and \((paths.count - 1).counting("more file"))" : ""
  }
}
