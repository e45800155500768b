import Glibc
import Platform

/// Lets one shelfie write to a catalog at a time, and tells the others who it is. It ends with its owner or process.
final class WriterLock {
  private let descriptor: Int32

  init(catalog: String, suffix: String = ".lock", waitPolicy: WaitPolicy) throws {
    let path = catalog + suffix
    descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw FileError("write", catalog) }
    let isTaken = try FileLock.take(descriptor, named: path, waiting: waitPolicy.seconds) {
      waitPolicy.reportWait(for: Self.holder(path) ?? "another job", holding: "the catalog")
    }
    guard isTaken else { throw CatalogError.busy(path: catalog, holder: Self.holder(path), waited: waitPolicy.seconds) }
    // The note is a courtesy, so a full disk does not stop the lock.
    let note = "`shelfie \(waitPolicy.job)` (process \(getpid()))"
    if ftruncate(descriptor, 0) == 0 { _ = write(descriptor, note, note.utf8.count) }
  }

  deinit { close(descriptor) }

  private static func holder(_ path: String) -> String? {
    guard let bytes = try? Files.read(path, limit: 1000), !bytes.isEmpty else { return nil }
    return String(decoding: bytes, as: UTF8.self)
  }
}

/// How a writer behaves when another holds the catalog.
package struct WaitPolicy {
  /// What the others are told that this writer is doing, such as "import".
  package var job: String
  package var seconds: Double
  package var onWait: (String) -> Void

  package init(job: String, seconds: Double, onWait: @escaping (String) -> Void = { _ in }) {
    self.job = job
    self.seconds = seconds
    self.onWait = onWait
  }

  package func reportWait(for holder: String, holding thing: String) {
    onWait("waiting up to \(Int(min(seconds, 1e9))) s for \(holder), which holds \(thing)")
  }
}
