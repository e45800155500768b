import Books
import Collage
import Exporters
import Imaging
import Platform

/// A book's cover for a site or for notes: a JPEG of modest size, with none of the original's metadata.
struct CoverCopy: Sendable {
  enum Use: Sendable {
    /// A book with no cover gets a generated one.
    case site
    case notes

    fileprivate var box: PixelSize {
      self == .site ? PixelSize(width: 420, height: 630) : PixelSize(width: 800, height: 1200)
    }
  }

  /// With no metadata, the header lies within so many bytes.
  private static let headerReach: Int = 1024
  private static let nameLength: Int = 20

  let use: Use
  let folder: OutputFolder
  let covers: CoverCache

  static func isName(_ name: String) -> Bool {
    let stem = Path.stem(of: name)
    return stem.utf8.count == nameLength && stem.allSatisfy(\.isHexDigit)
  }

  /// Writes the copies that the folder lacks, on all cores. Returns them by book, without those that cannot be made.
  func write(of books: [CollageBook], keys: [Int: BookKey]) throws -> [Int: Gallery.Image] {
    // Several books may have one cover.
    let shares = Dictionary(grouping: books, by: name(of:)).sorted { $0.key < $1.key }
    let results = shares.concurrentMap { name, books in
      Result { try write(name, of: books[0], showing: books.compactMap { keys[$0.id] }) }
    }
    var images: [Int: Gallery.Image] = [:]
    for (share, result) in zip(shares, results) {
      for book in share.value { images[book.id] = try result.get() }
    }
    return images
  }

  /// A copy is named by what it is made from, so an earlier one is still right.
  private func name(of book: CollageBook) -> String {
    let origin = book.cover.map(Path.name) ?? Artwork.version + book.lettering
    let hash = use == .site ? SHA256.hex(of: origin) : origin
    return "covers/\(hash.prefix(Self.nameLength)).jpg"
  }

  private func write(_ name: String, of book: CollageBook, showing keys: [BookKey]) throws -> Gallery.Image? {
    let plan = OutputFolder.Plan(name: name, mark: .hashedName, books: keys, recipe: use.box.description)
    let isCurrent = try folder.entry(named: name)?.recipe == plan.recipe && folder.keep(plan)
    let start: [UInt8]?
    if isCurrent {
      start = Files.readEnds(of: folder.path(of: name), count: Self.headerReach)?.start
    } else {
      start = CoverPicture.jpeg(of: book, within: use.box, covers: covers)
      if let start { try folder.write(start, as: plan) }
    }
    guard let start, let size = try? EncodedImage(start).size else { return nil }
    return Gallery.Image(path: name, width: size.width, height: size.height)
  }
}
