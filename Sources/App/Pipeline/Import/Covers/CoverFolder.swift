import Books
import Catalog
import Importers
import Platform
import Reconcile

/// What became of one file in a folder of covers.
package struct CoverFile {
  package enum Outcome: String, CaseIterable {
    case attached
    /// Its book already has it.
    case unchanged
    /// Its book has another of the folder's images.
    case spare
    case unmatched, ambiguous, unusable
  }

  package let path: String
  package var outcome: Outcome
  /// Those that its name fits.
  package var books: [Int]
}

/// Attaches the covers in a folder of images or EPUBs, or in a Calibre library, to the books that they are for.
struct CoverFolder {
  private let folder: String
  private var covers: [LooseCover] = []
  private var problems: [String] = []

  init(_ folder: String) throws {
    self.folder = folder
    if !Files.isFolder(folder), Path.name(of: folder) == "metadata.db" {
      try add(library: folder)
      return
    }
    var visited: Set<String> = []
    try add(folder: folder, visited: &visited)
  }

  private mutating func add(folder: String, visited: inout Set<String>) throws {
    if let library = ImportFile.calibreLibrary(in: folder) { return try add(library: library) }
    let names = try Files.names(in: folder)
    guard visited.insert(Files.status(folder).map { "\($0.st_dev) \($0.st_ino)" } ?? folder).inserted else { return }
    for name in names where !name.hasPrefix(".") {
      let (path, ending) = (Path.join(folder, name), Path.fileExtension(of: name))
      if Files.isFolder(path) {
        if !Files.isLink(path) { try add(folder: path, visited: &visited) }
      } else if ending == "epub" {
        add(ebook: path)
      } else if ending.isEmpty || (CoverIntake.extensions + Self.otherImages).contains(ending) {
        covers.append(
          LooseCover(image: path, folders: String(folder.dropFirst(self.folder.count)).pieces(between: "/")))
      }
    }
  }

  /// These are matched too, so that the reader is told that they cannot be used.
  private static let otherImages: [String] = ["heic", "heif", "bmp", "tif", "tiff"]

  private mutating func add(library: String) throws {
    var source = ""
    try Importer.read(ImportInput(path: library), options: ReadOptions()) { event in
      if case .detected(let detection) = event { source = detection.source ?? "" }
      guard case .record(let record) = event, let path = record.coverPath, Files.exists(path) else { return }
      covers.append(LooseCover(path: path, of: record, source: source))
    }
  }

  private mutating func add(ebook path: String) {
    var hasCover = false
    do {
      try Importer.read(ImportInput(path: path), options: ReadOptions()) { event in
        if case .cover = event { hasCover = true }
        if case .record(let record) = event, hasCover {
          covers.append(LooseCover(path: path, of: record, source: "epub"))
        }
      }
    } catch {
      problems.append("\(error)")
    }
  }

  /// Returns the books whose cover is new.
  func attach(in catalog: Catalog, entry: EntryWriter, intake: CoverIntake, summary: inout ImportSummary) throws
    -> [Int]
  {
    // The catalog's own store may lie in the folder.
    let covers = covers.filter { !CoverStore.isName(Path.name(of: $0.path)) }
    let fits = try CoverMatcher(catalog: catalog, covers: covers).fits()
    var files = zip(covers, fits).map {
      CoverFile(
        path: $0.path, outcome: $1.books.isEmpty ? .unmatched : $1.isAmbiguous ? .ambiguous : .unchanged,
        books: $1.books)
    }
    summary.warnings += problems.prefix(20)
    let matched = files.indices.filter { files[$0].outcome == .unchanged }
    var choices: [Int: [(index: Int, name: String)]] = [:]
    for (index, result) in zip(
      matched, matched.concurrentMap { [covers] index in Result { try Self.take(covers[index].path, through: intake) } }
    ) {
      do {
        let name = try result.get()
        for book in files[index].books { choices[book, default: []].append((index, name)) }
      } catch let unusable as CoverIntake.Unusable {
        files[index].outcome = .unusable
        summary.warnings.append("\(unusable); the book gets a generated cover")
      }
    }
    let reader = FactReader(catalog)
    var attached: [Int] = []
    for (book, images) in choices.sorted(by: { $0.key < $1.key }) {
      let records = try reader.facts(ofBook: book)
      let current = Self.attachedCover(of: records) ?? Self.ownCover(of: records)
      // Of "Dune.jpg" and "Dune (2).jpg", the plainer name is the one that was meant.
      func place(_ index: Int) -> (Int, Int, Int) { (fits[index].rank, covers[index].path.utf8.count, index) }
      guard
        let (index, name) = images.first(where: { $0.name == current })
          ?? images.min(by: { place($0.index) < place($1.index) })
      else { continue }
      for other in images where other.name != name && files[other.index].outcome == .unchanged {
        files[other.index].outcome = .spare
      }
      guard name != current else { continue }
      // Only the records that the image is named for, so that a split does not leave it on the wrong book.
      let owners = records.filter {
        RecordState($0).record.allIdentifiers.contains(where: covers[index].identifiers.contains)
      }
      try entry.add(.attachCover(file: name), toRecords: (owners.isEmpty ? records : owners).map(\.id))
      files[index].outcome = .attached
      attached.append(book)
    }
    // The folder may be given only to allow the covers that a list names.
    if files.allSatisfy({ $0.outcome == .unmatched && !intake.hasTaken($0.path) }), !files.isEmpty {
      summary.warnings.append("no image in \(folder) is named by the title, ISBN or id of a book in the catalog")
    }
    summary.coverFiles = files
    return attached
  }

  private static func take(_ path: String, through intake: CoverIntake) throws -> String {
    guard Path.fileExtension(of: path) == "epub" else { return try intake.take(path) }
    var cover: [UInt8] = []
    try Importer.read(ImportInput(path: path), options: ReadOptions()) {
      if case .cover(let bytes) = $0 { cover = bytes }
    }
    return try intake.take(cover, named: "the cover in \(path)")
  }

  private static func ownCover(of records: [RecordFacts]) -> String? {
    let files = Set(records.compactMap { RecordState($0).record.coverFile })
    return files.count == 1 ? files.first : nil
  }

  private static func attachedCover(of records: [RecordFacts]) -> String? {
    for recorded in RecordedChange.union(records.map(\.changes)).reversed() {
      if case .attachCover(let file) = recorded.change { return file }
    }
    return nil
  }
}
