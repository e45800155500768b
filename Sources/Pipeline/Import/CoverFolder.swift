import Books
import Catalog
import Platform
import Reconcile

/// Attaches a folder's images to the books whose ISBN, Goodreads id or Open Library id they are named by.
struct CoverFolder {
  private let folder: String
  private let images: [Identifier: String]

  init(_ folder: String) throws {
    var images: [Identifier: String] = [:]
    for name in try Files.names(in: folder).reversed() where !name.hasPrefix(".") {
      let (stem, path) = (Path.stem(of: name), Path.join(folder, name))
      guard ["jpg", "jpeg", "png", "webp", "gif", ""].contains(Path.fileExtension(of: name)) else { continue }
      if let isbn = ISBN(stem) { images[Identifier(.isbn, isbn.description)] = path }
      for scheme in [Identifier.Scheme.goodreads, .openLibrary, .openLibraryWork, .asin] {
        images[Identifier(scheme, stem)] = path
      }
    }
    self.folder = folder
    self.images = images
  }

  /// Returns the books whose cover is new.
  func attach(in catalog: Catalog, entry: EntryWriter, intake: CoverIntake, warnings: inout [String]) throws -> [Int] {
    var pathsByBook: [Int: Set<String>] = [:]
    try catalog.forEachIdentifier { identifier, book in
      if let path = images[identifier] { pathsByBook[book, default: []].insert(path) }
    }
    // The folder may be given only to allow the covers that a list names.
    if pathsByBook.isEmpty, !images.isEmpty, !Set(images.values).contains(where: intake.hasTaken) {
      warnings.append("no image in \(folder) is named by the ISBN or Goodreads id of a book in the catalog")
    }
    let names = try store(Set(pathsByBook.values.joined()).sorted(), through: intake, warnings: &warnings)
    let reader = FactReader(catalog)
    var attached: [Int] = []
    for (book, paths) in pathsByBook.sorted(by: { $0.key < $1.key }) {
      let records = try reader.facts(ofBook: book)
      let (usable, current) = (paths.filter { names[$0] != nil }, Self.attachedCover(of: records))
      guard let path = usable.min(), let name = names[path], !usable.contains(where: { names[$0] == current }) else {
        continue
      }
      // Only the records that the image is named for, so that a split does not leave it on the wrong book.
      let owners = records.filter { RecordState($0).record.allIdentifiers.contains { images[$0] == path } }
      try entry.add(.attachCover(file: name), toRecords: (owners.isEmpty ? records : owners).map(\.id))
      attached.append(book)
    }
    return attached
  }

  /// Each usable image's name in the store, by its path.
  private func store(_ paths: [String], through intake: CoverIntake, warnings: inout [String]) throws -> [String:
    String]
  {
    var names: [String: String] = [:]
    for (path, result) in zip(paths, paths.concurrentMap { path in Result { try intake.take(path) } }) {
      do {
        names[path] = try result.get()
      } catch let unusable as CoverIntake.Unusable {
        warnings.append("\(unusable); the book gets a generated cover")
      }
    }
    return names
  }

  private static func attachedCover(of records: [RecordFacts]) -> String? {
    for recorded in RecordedChange.union(records.map(\.changes)).reversed() {
      if case .attachCover(let file) = recorded.change { return file }
    }
    return nil
  }
}
