import Books
import Importers
import Platform

/// Takes the covers that a file's rows name or hold into the cover store.
struct RowCovers: Sendable {
  private let intake: CoverIntake
  private let folderOfFile: String
  /// Where covers may lie. Nil for a file that the reader named, which may take them from anywhere.
  private let allowedFolders: [String]?

  /// `root` is the library that the file is the database of.
  init(of file: ImportFile, root: String?, in context: ImportContext) {
    intake = context.covers
    folderOfFile = file.path.map(Path.folder) ?? "."
    if let root {
      allowedFolders = [root]
    } else if let folder = file.folder {
      allowedFolders = [folder, context.catalog.covers.folder, context.job.covers].compactMap { $0 }
    } else {
      allowedFolders = nil
    }
  }

  func besideFile(_ path: String) -> String { path.hasPrefix("/") ? path : Path.join(folderOfFile, path) }

  /// By the place of each record that has a cover, its name in the store. Checking an image costs far more than its row.
  func take(in events: [ImportEvent]) -> [Int: Result<String, any Error>] {
    var wanted: [(place: Int, name: String, bytes: [UInt8]?)] = []
    var packed: [UInt8]?
    for (place, event) in events.enumerated() {
      if case .cover(let bytes) = event { packed = bytes }
      guard case .record(let record) = event else { continue }
      if let bytes = packed.take() {
        wanted.append((place, "the cover of \"\(record.title ?? "a book")\"", bytes))
      } else if let path = record.coverPath {
        wanted.append((place, besideFile(path), nil))
      }
    }
    guard !wanted.isEmpty else { return [:] }
    let names = wanted.concurrentMap { _, name, bytes in Result { try take(name, bytes: bytes) } }
    return Dictionary(uniqueKeysWithValues: zip(wanted.map(\.place), names))
  }

  /// Returns what is wrong with the cover, if it could not be taken.
  static func give(_ cover: Result<String, any Error>?, to record: inout Record) throws -> CoverIntake.Unusable? {
    guard let cover else { return nil }
    record.coverPath = nil
    do {
      record.coverFile = try cover.get()
      return nil
    } catch let unusable as CoverIntake.Unusable {
      // An image that is out of reach today does not clear the one that was stored before.
      record.stated.subtract(FieldSet(.coverFile))
      return unusable
    }
  }

  private func take(_ name: String, bytes: [UInt8]?) throws -> String {
    if let bytes { return try intake.take(bytes, named: name) }
    do {
      return try intake.take(name, within: allowedFolders)
    } catch var unusable as CoverIntake.Unusable {
      unusable.path = name
      throw unusable
    }
  }
}
