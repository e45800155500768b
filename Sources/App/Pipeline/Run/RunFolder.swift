import Exporters
import Glibc
import Platform

/// The folder that a run writes: its exports of one file each, and a subfolder for each other kind of result.
struct RunFolder {
  enum Part: String, CaseIterable {
    case collages, year, site, notes
  }

  let path: String

  init(_ path: String) { self.path = path }

  var publishedBooks: PublishedBooks? { PublishedBooks(path: Path.absolute(path(of: ExportRequest(format: .json)))) }

  func path(of part: Part) -> String { Path.join(path, part.rawValue) }
  func path(of request: ExportRequest) -> String { Path.join(path, request.usualName) }

  /// The subfolders that other commands have filled.
  var otherOutputFolders: [String] {
    let names = (try? Files.names(in: path)) ?? []
    let folders = names.filter { Part(rawValue: $0) == nil }.sorted().map { Path.join(path, $0) }
    return folders.filter { !Files.isLink($0) && Manifest.exists(in: $0) }
  }

  /// Which of these files of an inbox are results of earlier runs, and so no input.
  ///
  /// With `isFirst` the catalog is new, so an export that no manifest lists may be meant as input.
  func results(among files: [String], isFirst: Bool) throws -> [String] {
    let manifest = Files.isFolder(path) ? try Manifest(in: path) : nil
    let exports = ExportFormat.allCases.map(ExportRequest.init).filter { request in
      guard let manifest, !request.writesFolder else { return false }
      if manifest.wasFound { return manifest.entries[request.usualName]?.maker.audience.isReader == false }
      return !isFirst && request.mark.isOn(Path.absolute(path(of: request)))
    }
    return files.filter { file in
      holdsInSiteOrNotes(file)
        || exports.contains { $0.usualName == Path.name(of: file) && Files.areOneFile(file, path(of: $0)) }
    }
  }

  /// Finds out before the catalog is changed, and without making the folder, that it could not be written.
  func checkWritable() throws(FileError) {
    let nearest = Path.nearestExisting(path(of: .collages))
    guard Files.isFolder(nearest) else { throw FileError("write into", nearest, code: ENOTDIR) }
    guard access(nearest, W_OK) == 0 else { throw FileError("write into", nearest) }
  }

  /// For a dated folder, which no later run writes into.
  func removeLeftovers() {
    let site = path(of: .site)
    let siteParts = ((try? Files.names(in: site)) ?? []).map { Path.join(site, $0) }
    for folder in [path] + Part.allCases.map(path(of:)) + siteParts { Temporary.removeLeftovers(in: folder) }
  }

  private func holdsInSiteOrNotes(_ file: String) -> Bool {
    ["html", "css", "js", "svg", "xml", "md"].contains(Path.fileExtension(of: file))
      && [Part.site, .notes].contains { Path.isInside(file, folder: path(of: $0)) }
  }
}
