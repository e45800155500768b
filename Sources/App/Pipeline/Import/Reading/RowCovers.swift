import Books
import Importers
import Platform

/// Takes the covers that a file's rows name or hold into the cover store.
struct RowCovers: Sendable {
  /// An image's name in the store, or why it was not taken.
  typealias Outcome = Result<String, any Error>

  /// Where a row's cover is.
  private enum Image {
    case file(path: String)
    /// The image is part of the imported file, as in an EPUB. `name` is what a message calls it.
    case embedded(bytes: [UInt8], name: String)
  }

  private let intake: CoverIntake
  private let folderOfFile: String
  /// Where covers may lie. Nil for a file that the reader named, which may take them from anywhere.
  private let allowedFolders: [String]?

  /// `root` is the folder of the library, if the file is a library's database.
  init(of file: ImportFile, root: String?, in context: ImportContext) {
    intake = context.covers
    folderOfFile = file.input.notes?.path ?? file.path.map(Path.folder) ?? "."
    if let root {
      allowedFolders = [root]
    } else if let folder = file.folder {
      allowedFolders = [folder, context.catalog.covers.folder, context.job.covers].compactMap { $0 }
    } else {
      allowedFolders = nil
    }
  }

  /// The absolute path of a PDF that a row names, if the file is there. Any other text stays as it is.
  func location(ofPDF pdf: String) -> String {
    let path = resolve(pdf)
    return !pdf.hasPrefix("/") && Files.isRegular(path) ? Path.absolute(path) : pdf
  }

  /// Stores the image that a row names, and returns its name in the store.
  func take(fileAt path: String) throws -> String { try take(.file(path: resolve(path))) }

  /// Resolves a path that a row gives against the folder of the file.
  private func resolve(_ path: String) -> String {
    if path.hasPrefix("/") { return path }
    return Path.join(folderOfFile, path)
  }

  /// Stores the covers of a batch, and returns the outcomes by their records' indexes in `events`.
  ///
  /// Checking an image costs far more than its row, so the images are spread over several threads.
  func take(in events: [ImportEvent]) -> [Int: Outcome] {
    var eventIndexes: [Int] = []
    var images: [Image] = []
    // An embedded cover comes just before its record.
    var embedded: [UInt8]?
    for (index, event) in events.enumerated() {
      if case .cover(let bytes) = event {
        embedded = bytes
      }
      guard case .record(let record) = event else { continue }

      if let bytes = embedded.take() {
        let title = record.title ?? "a book"
        eventIndexes.append(index)
        images.append(.embedded(bytes: bytes, name: "the cover of \"\(title)\""))
      } else if let path = record.coverPath {
        eventIndexes.append(index)
        images.append(.file(path: resolve(path)))
      }
    }
    guard !images.isEmpty else { return [:] }

    let outcomes = images.concurrentMap { image in
      Result { try take(image) }
    }
    return Dictionary(uniqueKeysWithValues: zip(eventIndexes, outcomes))
  }

  /// Puts the stored cover's name into the record. Returns what is wrong with the cover, if it could not be taken.
  static func apply(_ outcome: Outcome?, to record: inout Record) throws -> CoverIntake.Unusable? {
    guard let outcome else { return nil }
    record.coverPath = nil
    do {
      record.coverFile = try outcome.get()
      return nil
    } catch let unusable as CoverIntake.Unusable {
      // An image that is out of reach today does not clear the one that was stored before.
      record.stated.subtract(FieldSet(.coverFile))
      return unusable
    }
  }

  private func take(_ image: Image) throws -> String {
    switch image {
    case .embedded(let bytes, let name):
      return try intake.take(bytes, named: name)
    case .file(let path):
      do {
        return try intake.take(path, within: allowedFolders)
      } catch var unusable as CoverIntake.Unusable {
        unusable.path = path
        throw unusable
      }
    }
  }
}
