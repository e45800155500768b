import Collage
import Exporters
import Glibc
import Platform

/// The folder that a run writes. A dated one keeps a list of its files, so that `--keep` can remove just those.
struct RunFolder {
  private static let job: String = "run"

  let path: String

  init(_ path: String) { self.path = path }

  var collages: String { Path.join(path, "collages") }
  var year: String { Path.join(path, "year") }
  var wasFilled: Bool { get throws { try OutputFolder(path, job: Self.job).wasFilled } }
  var publishedBooks: PublishedBooks? { PublishedBooks(path: Path.absolute(path(of: ExportRequest(format: .json)))) }

  func path(of request: ExportRequest) -> String { Path.join(path, request.usualName) }

  func holdsAsExport(_ file: String) -> Bool {
    ExportFormat.allCases.map(ExportRequest.init).contains { request in
      request.usualName == Path.name(of: file) && Files.areOneFile(file, path(of: request))
        && OutputKind.export(request).isMarked(Path.absolute(file))
    }
  }

  func holdsInGalleryOrNotes(_ file: String) -> Bool {
    ["html", "css", "js", "svg", "xml", "md"].contains(Path.fileExtension(of: file))
      && [ExportFormat.html, .obsidian].contains { Path.isInside(file, folder: path(of: ExportRequest(format: $0))) }
  }

  /// Finds out before the catalog is changed, and without making the folder, that it could not be written.
  func checkWritable() throws(FileError) {
    var nearest = collages
    while !Files.exists(nearest), Path.folder(of: nearest) != nearest { nearest = Path.folder(of: nearest) }
    guard Files.isFolder(nearest) else { throw FileError("write into", nearest, code: ENOTDIR) }
    guard access(nearest, W_OK) == 0 else { throw FileError("write into", nearest) }
  }

  /// For a dated folder, which no later run writes into.
  func removeLeftovers() {
    let site = path(of: ExportRequest(format: .html))
    let parts = ((try? Files.names(in: site)) ?? []).map { Path.join(site, $0) }
    for folder in [path, collages, year, site] + parts { Temporary.removeLeftovers(in: folder) }
  }

  func remember(_ names: [String]) throws {
    let folder = try OutputFolder(path, job: Self.job)
    for name in names { _ = try folder.claim(name) }
    try folder.finish { _ in true }
  }

  func empty() throws {
    try removeSite()
    try OutputFolder(path, job: Self.job).finish()
  }

  /// Returns the files that it removed.
  @discardableResult
  func removeSite() throws -> [String] {
    let gallery = ExportRequest(format: .html)
    guard Files.isFolder(path(of: gallery)) else { return [] }
    let site = try OutputFolder(path(of: gallery), job: gallery.job)
    try site.finish()
    Files.removeEmptyFolders(from: site.path, upTo: path)
    return site.changes.removed
  }

  /// Removes the pictures that shelfie wrote for these owners under the names that they still have, and returns them.
  static func removePictures(in folder: String, of owners: [String], besides current: [String]) throws -> [String] {
    guard Files.isFolder(folder) else { return [] }
    let stale = Set(try Files.names(in: folder).map { Path.join(folder, $0) }).subtracting(current).sorted().filter {
      path in
      PictureFormat(ofPath: path) != nil && owners.contains { PictureStamp.fingerprint(ofFileAt: path, in: $0) != nil }
    }
    for path in stale { try Files.remove(path) }
    return stale
  }
}
