import Books
import Imaging
import Platform

/// The cover of a book that has none. Its genre chooses the design, which the books of a series share.
struct GeneratedCover {
  enum Design: CaseIterable {
    case clothbound, banded, labelled, tiled, landscape, poster, lowSun, nightSky, arch, beam, flowers, capitals
  }

  static let shape: PixelSize = PixelSize(width: 2, height: 3)

  let book: CollageBook
  let design: Design
  let palette: Palette
  private let seed: UInt64

  init(for book: CollageBook) {
    self.book = book
    let own = FastHash.of((book.title + "\n" + book.byline).utf8)
    seed = book.series == nil ? own : book.familySeed
    var random = SeededGenerator(seed: seed)
    let choices = book.coverGenre.flatMap { Self.designs[$0] } ?? Self.neutral
    design = choices[Int(random.next() % UInt64(choices.count))]
    let volume = book.series.map { place in place.number.flatMap { UInt64($0) } ?? own } ?? 0
    palette = Palette.all[Int((random.next() % 1024 &+ volume) % UInt64(Palette.all.count))]
  }

  /// The colour that its spine gets.
  var mainColor: Color {
    switch design {
    case .clothbound, .arch, .flowers: palette.cloth
    case .banded, .labelled, .landscape: palette.strong
    default: palette.bright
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

  /// Fit for any subject: a memoir of grief must not get polka dots.
  static let neutral: [Design] = [.lowSun, .clothbound, .banded, .landscape, .poster, .tiled]

  /// A genre's own design, for half its books, and two neutral ones.
  private static let designs: [String: [Design]] = {
    let families: [(genres: String, own: Design, neutral: [Design])] = [
      ("Science Fiction", .nightSky, [.poster, .lowSun]), ("Fantasy", .arch, [.landscape, .clothbound]),
      ("Mystery,Thriller,Horror,True Crime", .beam, [.banded, .lowSun]),
      ("Romance,Poetry", .flowers, [.clothbound, .landscape]),
      ("Humor,Children's,Comics", .labelled, [.tiled, .poster]),
      ("Nonfiction,Biography,History,Philosophy,Religion,Politics,Travel,Reference", .capitals, [.lowSun, .banded]),
      ("Science,Technology,Business,Self-Help,Psychology,Cooking,Art,Health,Sports", .capitals, [.tiled, .poster]),
    ]
    let pairs = families.flatMap { family in
      family.genres.split(separator: ",").map { (String($0), [family.own, family.own] + family.neutral) }
    }
    return Dictionary(pairs) { first, _ in first }
  }()
}

extension CollageBook {
  /// The same for the books of a series, or else of an author.
  var familySeed: UInt64 {
    var random = SeededGenerator(seed: FastHash.of((series?.name ?? authors.first ?? title).caseFolded.utf8))
    return random.next()
  }
}

extension [CollageBook] {
  /// With each series' commonest genre choosing the design of all its books, and no two shortened to one title.
  var shownTogether: [CollageBook] {
    let heads = map { $0.title.utf8.contains(UInt8(ascii: ":")) ? $0.titleParts.main : $0.title }
    let titles = Dictionary(zip(heads, map { ($0.title, false) })) { ($0.0, $0.1 || $0.0 != $1.0) }
    var votes: [String: [String: Int]] = [:]
    for book in self {
      if let series = book.series, let genre = book.coverGenre {
        votes[series.name, default: [:]][genre, default: 0] += 1
      }
    }
    let winners = votes.compactMapValues { $0.max { ($0.value, $1.key) < ($1.value, $0.key) }?.key }
    return zip(self, heads).map { book, head in
      var book = book
      book.needsSubtitle = titles[head]?.1 == true
      book.coverGenre = book.series.flatMap { winners[$0.name] } ?? book.coverGenre
      return book
    }
  }

  /// With the generated covers spread among the real ones, and no two of one design side by side if that can be helped.
  var withCoversMixed: [CollageBook] {
    var (real, waiting) = (filter { $0.cover != nil }[...], filter { $0.cover == nil }.map(GeneratedCover.init)[...])
    let share = Double(waiting.count) / Double(Swift.max(1, count))
    var (mixed, last) = ([CollageBook](), GeneratedCover.Design?.none)
    while !waiting.isEmpty {
      if Double(waiting.startIndex) + 0.5 > share * Double(mixed.count + 1), let book = real.popFirst() {
        mixed.append(book)
        last = nil
        continue
      }
      let next = waiting.prefix(8).firstIndex { $0.design != last } ?? waiting.startIndex
      waiting.swapAt(waiting.startIndex, next)
      let cover = waiting.removeFirst()
      mixed.append(cover.book)
      last = cover.design
    }
    return mixed + real
  }
}
