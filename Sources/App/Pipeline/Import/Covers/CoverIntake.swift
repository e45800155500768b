import Catalog
import Imaging
import Platform

/// Takes image files into the cover store, once they have proved to be usable. Several threads may use it at once.
struct CoverIntake: Sendable {
  /// Why an image was not taken.
  struct Unusable: Error, CustomStringConvertible {
    enum Cause {
      case missing
      /// The file lies outside the folders that covers may come from.
      case outside
      /// The file cannot be read, or is not a usable image.
      case other
    }

    let description: String
    let cause: Cause
    /// The file that a row named.
    var path: String?

    /// The line that the report shows for this image alone.
    var warning: String { "\(description); the book gets a generated cover" }
  }

  static let extensions: [String] = ImageFormat.allCases.map(\.fileExtension) + ["jpeg", "jfif"]
  /// How many files that cannot be read get a warning each.
  static let mostWarnings: Int = 20

  let store: CoverStore
  var isDryRun: Bool = false
  var cache: CoverCache?

  /// Returns the image's name in the store. With `folders`, it has to lie in one of them, once links are followed.
  func take(_ path: String, within folders: [String]? = nil) throws -> String {
    if let folders, Files.exists(path) {
      let isAllowed = folders.contains { Path.isInside(path, folder: $0) }
      guard isAllowed else { throw Unusable(description: Path.absolute(path), cause: .outside) }
    }

    let bytes: [UInt8]
    do {
      bytes = try Files.read(path, limit: CoverCheck.mostBytes)
    } catch {
      let cause: Unusable.Cause = Files.exists(path) ? .other : .missing
      throw Unusable(description: "\(error)", cause: cause)
    }
    return try take(bytes, named: path)
  }

  /// Returns the image's name in the store. `name` is what a message calls the image.
  func take(_ bytes: [UInt8], named name: String) throws -> String {
    // An image that is already stored need not be decoded again.
    if let stored = storedName(of: bytes) {
      if !isDryRun {
        try store.store(bytes, named: stored)
      }
      return stored
    }

    let inspection = Result { try CoverCheck.inspect(bytes, for: cache) }
    switch inspection {
    case .failure(let error):
      throw Unusable(description: "\(name): \(error)", cause: .other)
    case .success(let facts):
      if isDryRun { return CoverStore.name(for: bytes, fileExtension: facts.fileExtension) }
      let stored = try store.store(bytes, fileExtension: facts.fileExtension)
      cache?.keep(facts, of: store.path(of: stored))
      return stored
    }
  }

  /// Whether the store has the image in this file.
  func hasTaken(_ path: String) -> Bool {
    guard let bytes = try? Files.read(path, limit: CoverCheck.mostBytes) else { return false }
    return storedName(of: bytes) != nil
  }

  private func storedName(of bytes: [UInt8]) -> String? {
    let stem = CoverStore.name(for: bytes, fileExtension: "")
    return Self.extensions.lazy.map { stem + $0 }.first(where: store.has)
  }

  /// Missing files share one line, since paths from another machine are all missing. So do files that lie outside.
  static func warnings(about problems: [Unusable]) -> [String] {
    let unreadable = problems.filter { $0.cause == .other }
    var lines = unreadable.prefix(mostWarnings).map(\.warning)

    let missing = problems.filter { $0.cause == .missing }
    if let first = missing.first {
      if missing.count == 1 {
        lines.append("cover \(first)")
      } else {
        lines.append("\(missing.count) cover files are missing, such as \(first)")
      }
    }

    let outside = problems.filter { $0.cause == .outside }
    if let first = outside.first {
      let subject =
        if outside.count == 1 {
          "the cover \(first) lies"
        } else {
          "\(outside.count) covers, such as \(first), lie"
        }
      lines.append(
        "not taken: \(subject) outside the folder that is being imported. To allow that, add "
          + "--covers \(Path.folder(of: first.description)), or name this file itself on the command line")
    }
    return lines
  }
}
