import Catalog
import Imaging
import Platform

/// Takes image files into the cover store, once they have proved to be usable.
struct CoverIntake: Sendable {
  struct Unusable: Error, CustomStringConvertible {
    enum Cause { case missing, outside, other }

    let description: String
    let cause: Cause
    /// The file that a row named.
    var path: String?
  }

  static let extensions: [String] = ImageFormat.allCases.map(\.fileExtension) + ["jpeg", "jfif"]

  let store: CoverStore
  var isDryRun: Bool = false
  var cache: CoverCache?

  /// The image's name in the store. With `folders`, it has to lie in one of them, once links are followed.
  func take(_ path: String, within folders: [String]? = nil) throws -> String {
    if let folders, Files.exists(path), !folders.contains(where: { Path.isInside(path, folder: $0) }) {
      throw Unusable(description: Path.absolute(path), cause: .outside)
    }
    let bytes: [UInt8]
    do {
      bytes = try Files.read(path, limit: CoverCheck.mostBytes)
    } catch {
      throw Unusable(description: "\(error)", cause: Files.exists(path) ? .other : .missing)
    }
    return try take(bytes, named: path)
  }

  /// `name` is what a message calls the image.
  func take(_ bytes: [UInt8], named name: String) throws -> String {
    // An image that is already stored need not be decoded again.
    if let stored = storedName(of: bytes) {
      if !isDryRun { try store.store(bytes, named: stored) }
      return stored
    }
    let facts = try Result { try CoverCheck.inspect(bytes, for: cache) }
      .mapError { Unusable(description: "\(name): \($0)", cause: .other) }.get()
    if isDryRun { return CoverStore.name(for: bytes, fileExtension: facts.fileExtension) }
    let stored = try store.store(bytes, fileExtension: facts.fileExtension)
    cache?.keep(facts, of: store.path(of: stored))
    return stored
  }

  /// Paths from another machine are all missing, which deserves one line, not one each.
  static func warnings(about problems: [Unusable]) -> [String] {
    var lines = problems.filter { $0.cause == .other }.prefix(20).map { "\($0); the book gets a generated cover" }
    if case let missing = problems.filter({ $0.cause == .missing }), let first = missing.first {
      lines.append(missing.count == 1 ? "cover \(first)" : "\(missing.count) cover files are missing, such as \(first)")
    }
    if case let outside = problems.filter({ $0.cause == .outside }), let first = outside.first {
      let which = outside.count == 1 ? "the cover \(first) lies" : "\(outside.count) covers, such as \(first), lie"
      lines.append(
        "not taken: \(which) outside the folder that is being imported. To allow that, add "
          + "--covers \(Path.folder(of: first.description)), or name this file itself on the command line")
    }
    return lines
  }

  func hasTaken(_ path: String) -> Bool {
    (try? Files.read(path, limit: CoverCheck.mostBytes)).flatMap(storedName) != nil
  }

  private func storedName(of bytes: [UInt8]) -> String? {
    let stem = CoverStore.name(for: bytes, fileExtension: "")
    return Self.extensions.lazy.map { stem + $0 }.first(where: store.has)
  }
}
