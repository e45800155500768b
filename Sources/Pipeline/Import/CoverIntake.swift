import Catalog
import Collage
import Platform

/// Takes image files into the cover store, once they have proved to be usable.
struct CoverIntake: Sendable {
  struct Unusable: Error, CustomStringConvertible {
    let description: String
    let isMissing: Bool
  }

  let store: CoverStore
  var isDryRun: Bool = false

  /// The image's name in the store.
  func take(_ path: String) throws -> String {
    let bytes: [UInt8]
    let fileExtension: String
    do {
      bytes = try Files.read(path, limit: CoverCheck.mostBytes)
      fileExtension = try storedExtension(of: bytes) ?? CoverCheck.inspect(bytes).fileExtension
    } catch {
      throw Unusable(description: error is FileError ? "\(error)" : "\(path): \(error)", isMissing: !Files.exists(path))
    }
    if isDryRun { return CoverStore.name(for: bytes, fileExtension: fileExtension) }
    return try store.store(bytes, fileExtension: fileExtension)
  }

  /// An image that is already stored need not be decoded again.
  private func storedExtension(of bytes: [UInt8]) -> String? {
    let stem = CoverStore.name(for: bytes, fileExtension: "")
    return ["jpg", "png", "webp", "gif"].first { store.has(stem + $0) }
  }
}
