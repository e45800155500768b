import Books
import Exporters
import Platform

extension Library {
  /// Has `write` make a file that the reader named with `--out`. It returns the books that the file shows.
  ///
  /// If the folder has a manifest, the file is listed there. It is then removed with the others once it shows a hidden
  /// book, and is not replaced once the reader has changed it.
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
    let maker = Maker(job: "named-file", catalog: manifestName, audience: audience)
    // The manifest may be uploaded, so it tells nothing of a file that is for the reader.
    let entry = ManifestEntry(maker: maker, digest: try FileDigest(ofFile: path), books: books, recipe: "")
    manifest.entries[name] = audience.isReader ? nil : entry
    try manifest.save()
  }
}
