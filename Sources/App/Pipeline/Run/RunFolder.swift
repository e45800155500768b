import Exporters
import Glibc
import Platform

/// The folder that a run writes: exports such as `books.json` at the top, and a subfolder for each other kind of
/// result.
struct RunFolder {
  /// A subfolder, whose name is the raw value.
  enum Part: String, CaseIterable {
    case collages, year, site, notes
  }

  /// The extensions of the files that a site and notes are made of, apart from pictures.
  private static let siteAndNotesExtensions: [String] = ["html", "css", "js", "svg", "xml", "md"]

  let path: String

  init(_ path: String) { self.path = path }

  func path(of part: Part) -> String { Path.join(path, part.rawValue) }
  func path(of request: ExportRequest) -> String { Path.join(path, request.usualName) }

  /// Opens the folder's JSON export. Nil if it has none.
  var publishedBooks: PublishedBooks? {
    let export = path(of: ExportRequest(format: .json))
    return PublishedBooks(path: Path.absolute(export))
  }

  /// The subfolders that other commands have filled.
  var otherOutputFolders: [String] {
    let otherNames = Self.namesIfReadable(in: path).filter { Part(rawValue: $0) == nil }
    let paths = otherNames.sorted().map { Path.join(path, $0) }
    return paths.filter { !Files.isLink($0) && Manifest.exists(in: $0) }
  }

  /// Those of an inbox's files that are results of earlier runs, and so are not to be imported.
  func results(among files: [String], isNewCatalog: Bool) throws -> [String] {
    let exports = try earlierExports(isNewCatalog: isNewCatalog)
    return files.filter { file in
      if isInSiteOrNotes(file) { return true }
      return exports.contains { export in
        export.usualName == Path.name(of: file) && Files.areOneFile(file, path(of: export))
      }
    }
  }

  /// Throws if the folder could not be written. It makes nothing, so it can be called before the catalog is changed.
  func checkWritable() throws(FileError) {
    let nearest = Path.nearestExisting(path(of: .collages))
    guard Files.isFolder(nearest) else { throw FileError("write into", nearest, code: ENOTDIR) }
    guard access(nearest, W_OK) == 0 else { throw FileError("write into", nearest) }
  }

  /// Removes the temporary files of a run that was killed. It is for a dated folder, which no later run writes into.
  func removeLeftovers() {
    let site = path(of: .site)
    let siteSubfolders = Self.namesIfReadable(in: site).map { Path.join(site, $0) }
    let parts = Part.allCases.map(path(of:))
    for folder in [path] + parts + siteSubfolders {
      Temporary.removeLeftovers(in: folder)
    }
  }

  /// The exports of one file each that an earlier run has written here.
  private func earlierExports(isNewCatalog: Bool) throws -> [ExportRequest] {
    guard Files.isFolder(path) else { return [] }

    let manifest = try Manifest(in: path)
    if manifest.wasFound {
      return ExportRequest.allOfOneFile.filter { request in
        guard let entry = manifest.entries[request.usualName] else { return false }
        return !entry.maker.audience.isReader
      }
    }

    // For a new catalog, an export that no manifest lists may be meant as input.
    if isNewCatalog { return [] }
    return ExportRequest.allOfOneFile.filter { $0.mark.isOn(Path.absolute(path(of: $0))) }
  }

  private func isInSiteOrNotes(_ file: String) -> Bool {
    guard Self.siteAndNotesExtensions.contains(Path.fileExtension(of: file)) else { return false }
    return Path.isInside(file, folder: path(of: .site)) || Path.isInside(file, folder: path(of: .notes))
  }

  private static func namesIfReadable(in folder: String) -> [String] { (try? Files.names(in: folder)) ?? [] }
}
