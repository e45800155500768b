import Books
import Imaging

/// The colour that stands for each book on the time card.
///
/// It is that of the book's cover. But two books that took long must not look alike, so if both covers are teal, the
/// second book gets a paler teal, or else a greener or a bluer one.
struct PatchColors {
  /// So many books, the longest first, are kept apart.
  private static let mostDistinct: Int = 9
  private static let leastDistance: Double = 0.11

  private var colors: [Int: Color] = [:]

  init(of year: ReadingYear, covers: CoverCache) {
    var taken: [OKLab] = []
    for share in year.statistics.time.shares {
      guard let book = year.book(withID: share.book) else { continue }

      var color = covers.tone(of: book).patchColor
      if taken.count < Self.mostDistinct {
        color = Self.variants(of: color).first { Self.standsApart($0, from: taken) } ?? color
        taken.append(color)
      }
      colors[book.id] = color.color
    }
  }

  subscript(book: Int) -> Color? { colors[book] }

  private static func variants(of color: OKLab) -> [OKLab] {
    var variants = [color]
    for turn in [0.0, 45, -45, 90, -90] {
      for lightness in [0.86, 0.64, 0.75] {
        variants.append(OKLab(lightness: lightness, chroma: max(0.11, color.chroma), hue: color.hue + turn))
      }
    }
    return variants
  }

  private static func standsApart(_ color: OKLab, from others: [OKLab]) -> Bool {
    others.allSatisfy { other in
      let difference = OKLab(color.color).coordinates - OKLab(other.color).coordinates
      return (difference * difference).sum().squareRoot() >= leastDistance
    }
  }
}
