import Exporters
import Glibc
import Platform

/// The folder that a run writes. A dated one keeps a list of its files, so that `--keep` can remove just those.
struct RunFolder {
  private static let job: String = "run"

  let path: String

  init(_ path: String) { self.path = path }

  var collages: String { Path.join(path, "collages") }
  var wasFilled: Bool { get throws { try OutputFolder(path, job: Self.job).wasFilled } }
  var publishedBooks: PublishedBooks? { PublishedBooks(path: Path.absolute(path(of: ExportRequest(format: .json)))) }

  func path(of request: ExportRequest) -> String { Path.join(path, request.usualName) }

  func holdsAsExport(_ file: String) -> Bool {
    ExportFormat.allCases.map(ExportRequest.init).contains { request in
      request.usualName == Path.name(of: file) && Files.areOneFile(file, path(of: request))
        && OutputKind.export(request).isMarked(Path.absolute(file))
    }
  }

  func holdsInGallery(_ file: String) -> Bool {
    ["html", "css", "js", "svg"].contains(Path.fileExtension(of: file))
      && Path.isInside(file, folder: path(of: ExportRequest(format: .html)))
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
    for folder in [path, collages, site] + parts { Temporary.removeLeftovers(in: folder) }
  }

  func remember(_ names: [String]) throws {
    let folder = try OutputFolder(path, job: Self.job)
    for name in names { _ = try folder.claim(name) }
    try folder.finish { _ in true }
  }

  func empty() throws {
    let gallery = ExportRequest(format: .html)
    let site = path(of: gallery)
    if Files.isFolder(site) {
      try OutputFolder(site, job: gallery.job).finish()
      Files.removeEmptyFolders(from: site, upTo: path)
    }
    try OutputFolder(path, job: Self.job).finish()
  }
}
