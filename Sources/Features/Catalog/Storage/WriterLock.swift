import Glibc
import Platform

/// Lets one shelfie write to a catalog at a time. The lock is released when this object or its process ends.
///
/// The lock file holds a note such as "`shelfie import` (process 4711)", which a waiting writer shows to the reader.
final class WriterLock {
  private static let noteSizeLimit: Int = 1000

  private let descriptor: Int32

  init(catalog: String, suffix: String = ".lock", waitPolicy: WaitPolicy) throws {
    let path = catalog + suffix
    descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw FileError("write", catalog) }

    let didGetLock = try FileLock.take(descriptor, named: path, waiting: waitPolicy.seconds) {
      let otherWriter = Self.readNote(at: path) ?? "another job"
      waitPolicy.reportWait(for: otherWriter, holding: "the catalog")
    }
    guard didGetLock else {
      throw CatalogError.busy(path: catalog, heldBy: Self.readNote(at: path), waited: waitPolicy.seconds)
    }

    // The lock works without the note, so a failure to write it, as on a full disk, is ignored.
    let note = "`shelfie \(waitPolicy.job)` (process \(getpid()))"
    if ftruncate(descriptor, 0) == 0 {
      _ = write(descriptor, note, note.utf8.count)
    }
  }

  deinit { close(descriptor) }

  private static func readNote(at path: String) -> String? {
    guard let bytes = try? Files.read(path, limit: noteSizeLimit), !bytes.isEmpty else { return nil }
    return String(decoding: bytes, as: UTF8.self)
  }
}
