import Books
import Imaging
import Platform

/// The cover of a book that has none.
///
/// Its design and its palette are chosen at random, from a seed that depends only on the book, so a book always gets
/// the same cover. The genre decides which designs there are to choose from. The books of a series share their seed,
/// and so their design: Earthsea 1, 2 and 3 might all be an `arch`, in three neighbouring palettes.
struct GeneratedCover {
  /// Each is drawn by the function of the same name in `CoverSheet`.
  enum Design: CaseIterable {
    case clothbound, banded, labelled, tiled, landscape, poster, lowSun, nightSky, arch, beam, flowers, capitals
  }

  /// Its proportions, where nothing else decides them.
  static let shape: PixelSize = PixelSize(width: 2, height: 3)

  let book: CollageBook
  let design: Design
  let palette: Palette
  private let seed: UInt64

  init(for book: CollageBook) {
    self.book = book
    let ownSeed = FastHash.of((book.title + "\n" + book.byline).utf8)
    seed = book.series == nil ? ownSeed : book.familySeed
    var random = SeededGenerator(seed: seed)

    let designs = Self.designs(for: book.coverGenre)
    design = designs[Int(random.next() % UInt64(designs.count))]

    let paletteNumber = random.next() % 1024 &+ Self.paletteOffset(of: book, ownSeed: ownSeed)
    palette = Palette.all[Int(paletteNumber % UInt64(Palette.all.count))]
  }

  /// The books of a series step through the palettes by their numbers. One without a whole number gets any palette.
  private static func paletteOffset(of book: CollageBook, ownSeed: UInt64) -> UInt64 {
    guard let series = book.series else { return 0 }
    guard let number = series.number, let volume = UInt64(number) else { return ownSeed }
    return volume
  }

  /// The colour that its spine gets.
  var mainColor: Color {
    switch design {
    case .clothbound, .arch, .flowers: palette.cloth
    case .banded, .labelled, .landscape: palette.strong
    case .tiled, .poster, .lowSun, .nightSky, .beam, .capitals: palette.bright
    }
  }

  /// Fills the bitmap, whatever its proportions, and returns the characters that no font could draw.
  @discardableResult
  func paint(on bitmap: Bitmap) -> Set<Unicode.Scalar> {
    let sheet = CoverSheet(on: bitmap, book: book, palette: palette, seed: ~seed)
    switch design {
    case .clothbound: sheet.clothbound()
    case .banded: sheet.banded()
    case .labelled: sheet.labelled()
    case .tiled: sheet.tiled()
    case .landscape: sheet.landscape()
    case .poster: sheet.poster()
    case .lowSun: sheet.lowSun()
    case .nightSky: sheet.nightSky()
    case .arch: sheet.arch()
    case .beam: sheet.beam()
    case .flowers: sheet.flowers()
    case .capitals: sheet.capitals()
    }
    return sheet.missingGlyphs
  }

  /// The designs that suit any subject: a memoir of grief must not get polka dots.
  static let neutral: [Design] = [.lowSun, .clothbound, .banded, .landscape, .poster, .tiled]

  /// The designs that the books of a genre choose from.
  private static func designs(for genre: String?) -> [Design] {
    // The genre's own design is listed twice, so that half of its books get it.
    switch genre {
    case "Science Fiction":
      [.nightSky, .nightSky, .poster, .lowSun]
    case "Fantasy":
      [.arch, .arch, .landscape, .clothbound]
    case "Mystery", "Thriller", "Horror", "True Crime":
      [.beam, .beam, .banded, .lowSun]
    case "Romance", "Poetry":
      [.flowers, .flowers, .clothbound, .landscape]
    case "Humor", "Children's", "Comics":
      [.labelled, .labelled, .tiled, .poster]
    case "Nonfiction", "Biography", "History", "Philosophy", "Religion", "Politics", "Travel", "Reference":
      [.capitals, .capitals, .lowSun, .banded]
    case "Science", "Technology", "Business", "Self-Help", "Psychology", "Cooking", "Art", "Health", "Sports":
      [.capitals, .capitals, .tiled, .poster]
    default:
      neutral
    }
  }
}
