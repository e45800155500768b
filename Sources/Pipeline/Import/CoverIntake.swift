import Books
import Catalog
import Collage
import Platform

/// Takes image files into the cover store, once they have proved to be usable.
struct CoverIntake: Sendable {
  struct Unusable: Error, CustomStringConvertible {
    let description: String
    let isMissing: Bool
  }

  let store: CoverStore
  var isDryRun: Bool = false

  /// The image's name in the store.
  func take(_ path: String) throws -> String {
    let bytes: [UInt8]
    let fileExtension: String
    do {
      bytes = try Files.read(path, limit: CoverCheck.mostBytes)
      fileExtension = try storedExtension(of: bytes) ?? CoverCheck.inspect(bytes).fileExtension
    } catch {
      throw Unusable(description: error is FileError ? "\(error)" : "\(path): \(error)", isMissing: !Files.exists(path))
    }
    if isDryRun { return CoverStore.name(for: bytes, fileExtension: fileExtension) }
    return try store.store(bytes, fileExtension: fileExtension)
  }

  /// An image that is already stored need not be decoded again.
  private func storedExtension(of bytes: [UInt8]) -> String? {
    let stem = CoverStore.name(for: bytes, fileExtension: "")
    return ["jpg", "png", "webp", "gif"].first { store.has(stem + $0) }
  }
}

/// Attaches a folder's images to the books whose ISBN, Goodreads id or Open Library id they are named by.
struct CoverFolder {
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
    self.images = images
  }

  /// Returns the books whose cover is new.
  func attach(in catalog: Catalog, entry: EntryWriter, intake: CoverIntake, warnings: inout [String]) throws -> [Int] {
    var paths: [Int: Set<String>] = [:]
    try catalog.forEachIdentifier { identifier, book in
      if let path = images[identifier] { paths[book, default: []].insert(path) }
    }
    let books = paths.sorted { $0.key < $1.key }
    let results = books.map(\.value).concurrentMap { $0.sorted().map { path in Result { try intake.take(path) } } }
    let reader = FactReader(catalog)
    var attached: [Int] = []
    for (book, results) in zip(books.map(\.key), results) {
      let names = try results.compactMap { result in
        do {
          return try result.get()
        } catch let unusable as CoverIntake.Unusable {
          warnings.append("\(unusable); the book gets a generated cover")
          return nil
        }
      }
      let changes = RecordedChange.union(try catalog.records(ofBook: book).map(reader.changes))
      let current = changes.reversed().lazy.compactMap { recorded -> String? in
        if case .attachCover(let file) = recorded.change { file } else { nil }
      }.first
      guard let name = names.first, !names.contains(where: { $0 == current }) else { continue }
      try entry.add(.attachCover(file: name), toBook: book)
      attached.append(book)
    }
    return attached
  }
}
