import Books
import Exporters
import Platform

extension Library {
  /// Calls `write` to make a file that the reader named with `--out`. `write` returns the books that the file shows.
  ///
  /// If the folder has a manifest, a file for others is listed there. Say `--out shelf/best.png` puts a picture among a
  /// run's results. It is then removed like them once it shows a hidden book, and is not replaced once the reader has
  /// changed it.
  func writeNamedFile(at path: String, for audience: Audience, _ write: () throws -> [BookKey]) throws {
    let folderPath = Path.folder(of: path)
    guard Manifest.exists(in: folderPath), !Files.isLink(path) else {
      _ = try write()
      return
    }

    let lock = try FolderLock(folderPath, waitPolicy: catalog.waitPolicy)
    defer { withExtendedLifetime(lock) {} }
    let manifest = try Manifest(in: folderPath)
    let name = Path.name(of: path)
    if let listed = manifest.entries[name], Files.hasContent(path), !listed.digest.fits(path) {
      throw OverwriteRefusal.changed(path: path)
    }

    let books = try write()
    guard manifest.wasFound, Files.isRegular(path) else { return }

    let digest = try FileDigest(ofFile: path)
    if audience.isReader {
      // The manifest may be uploaded, so it says nothing of a file that is for the reader.
      manifest.entries[name] = nil
    } else {
      let maker = Maker(job: "named-file", catalog: manifestName, audience: audience)
      manifest.entries[name] = ManifestEntry(maker: maker, digest: digest, books: BookKeyList(books))
    }
    try manifest.save()
  }
}
