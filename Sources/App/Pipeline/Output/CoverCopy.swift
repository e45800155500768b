import Books
import Collage
import Exporters
import Imaging
import Platform

/// Copies books' covers into a site or a folder of notes, as JPEGs of modest size with none of the originals' metadata.
///
/// A copy is named after a hash of what it is made from, as in `covers/3f9a0c51d27be4486a10.jpg`. So books that have
/// the same cover share one file, and a copy that an earlier job wrote need not be made again.
struct CoverCopy: Sendable {
  /// What the copies are for, which decides their size and their names.
  enum Use: Sendable {
    /// A book with no cover gets a generated one, as a WebP.
    case site
    case notes

    fileprivate var largestSize: PixelSize {
      switch self {
      case .site: PixelSize(width: 400, height: 600)
      case .notes: PixelSize(width: 800, height: 1200)
      }
    }
  }

  /// A JPEG with no metadata states its size within this many bytes of its start.
  private static let headerLength: Int = 1024
  /// The number of hexadecimal digits in a copy's name.
  private static let nameLength: Int = 20

  let use: Use
  let folder: OutputFolder
  let covers: CoverCache

  /// Whether a file's name has the form that copies have.
  static func isName(_ name: String) -> Bool {
    let stem = Path.stem(of: name)
    return stem.utf8.count == nameLength && stem.allSatisfy(\.isHexDigit)
  }

  /// Writes the copies that the folder lacks, on all cores.
  ///
  /// Returns each book's copy by the book's id. A book whose copy cannot be made is left out.
  func write(of books: [CollageBook], keys: [Int: BookKey]) throws -> [Int: Gallery.Image] {
    let booksByName = Dictionary(grouping: books, by: name(of:))
    let copies = booksByName.sorted { $0.key < $1.key }

    // The threads share only the folder and the cover cache, which lock their own state.
    let results = copies.concurrentMap { name, books in
      let shownBooks = books.compactMap { book in keys[book.id] }
      return Result { try write(name, of: books[0], showing: shownBooks) }
    }

    var images: [Int: Gallery.Image] = [:]
    for ((_, books), result) in zip(copies, results) {
      let image = try result.get()
      for book in books {
        images[book.id] = image
      }
    }
    return images
  }

  private func name(of book: CollageBook) -> String {
    let origin: String
    if let cover = book.cover {
      origin = Path.name(of: cover)
    } else {
      origin = Artwork.version + book.lettering
    }

    let hash =
      switch use {
      case .site: SHA256.hex(of: origin)
      // Notes have only stored covers, whose names are hashes already.
      case .notes: origin
      }
    let format: PictureFormat = book.cover == nil ? .webP : .jpeg
    return "covers/\(hash.prefix(Self.nameLength)).\(format.fileExtension)"
  }

  private func write(_ name: String, of book: CollageBook, showing keys: [BookKey]) throws -> Gallery.Image? {
    let plan = OutputFolder.Plan(name: name, mark: .hashedName, books: keys, recipe: use.largestSize.description)
    let hasSameRecipe = folder.entry(named: name)?.recipe == plan.recipe
    let isKept = try hasSameRecipe && folder.keep(plan)

    guard book.cover != nil else {
      let size = use.largestSize
      if !isKept {
        guard let webP = try CoverPicture.webP(generatedFor: book, size: size) else { return nil }
        try folder.write(webP, as: plan)
      }
      return Gallery.Image(path: name, width: size.width, height: size.height)
    }

    if isKept {
      guard let ends = Files.readEnds(of: folder.path(of: name), count: Self.headerLength) else { return nil }
      return Self.image(named: name, startingWith: ends.start)
    }

    guard let jpeg = CoverPicture.jpeg(of: book, within: use.largestSize, covers: covers) else { return nil }
    try folder.write(jpeg, as: plan)
    return Self.image(named: name, startingWith: jpeg)
  }

  private static func image(named name: String, startingWith bytes: [UInt8]) -> Gallery.Image? {
    guard let size = try? EncodedImage(bytes).size else { return nil }
    return Gallery.Image(path: name, width: size.width, height: size.height)
  }
}
