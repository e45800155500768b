import Books
import Imaging
import Platform
import TestSupport

@testable import Collage

func book(
  _ id: Int, title: String? = nil, cover: String? = nil, stars: Double? = nil, favorite: Bool = false,
  more: (inout Book) -> Void = { _ in }
)
  -> CollageBook
{
  var book = Book(id: id, title: title ?? "Book \(id)")
  book.contributors = [Contributor(name: "Author \(id)")]
  book.cover = cover
  book.rating = stars.flatMap(Rating.init(stars:))
  book.favorite = favorite
  more(&book)
  return CollageBook(book, cover: book.cover, quotes: true)
}

func options(_ change: (inout CollageOptions) -> Void) -> CollageOptions {
  var options = CollageOptions()
  change(&options)
  return options
}

func picture(_ width: Int, _ height: Int, _ ground: Color, draw: (Pen) -> Void = { _ in }) throws -> Bitmap {
  let bitmap = try Bitmap(size: PixelSize(width: width, height: height))
  bitmap.fill(ground)
  draw(Pen(on: bitmap))
  return bitmap
}

/// Books of 2019 with ratings, pages and genres, of which some have real covers and some awkward titles.
struct Shelf {
  let folder: ScratchFolder
  let covers: [String]

  static let awkward = [
    String(repeating: "A very long title ", count: 12), String(repeating: "W", count: 200), "吾輩は猫である、名前はまだ無い",
    "ألف ليلة وليلة: حكايات شهرزاد", "Ỗ Ẵ Åsa's \"Ģjpq\"",
  ]

  init() throws {
    let folder = try ScratchFolder()
    self.folder = folder
    covers = try [0xC02020, 0x20A040, 0x2040C0, 0xE0D020].enumerated().map {
      try folder.write("\($0).png", bytes: picture(320 + 5 * $0, 500, Color(UInt32($1))).png())
    }
  }

  /// Every `realEvery`th has a real cover; with 0, none has.
  func books(_ count: Int, realEvery: Int = 1, isAwkward: Bool = false, month: Int? = nil) -> [CollageBook] {
    var random = SeededGenerator(seed: UInt64(count))
    return (0..<count).map { id in
      let cover = realEvery > 0 && id % realEvery == 0 ? covers[id % covers.count] : nil
      let title = isAwkward ? Self.awkward[(id + count) % Self.awkward.count] : nil
      return book(id, title: title, cover: cover, stars: id == 0 ? 5 : [4.5, 4, 4, 3, 3, 2, 1][id % 7]) { book in
        let day = PartialDate(
          year: 2019, month: month ?? .random(in: 1...12, using: &random), day: .random(in: 1...28, using: &random))
        book.readings = [Reading(started: nil, finished: day)]
        book.editions = [Edition(pages: .random(in: 90...900, using: &random))]
        book.genres = [["Fantasy", "Fantasy", "Science Fiction", "Mystery"][id % 4]]
        book.review = String(repeating: "So good that I read it twice. ", count: 9)
        if isAwkward { book.contributors = [Contributor(name: Self.awkward[id % Self.awkward.count])] }
      }
    }
  }
}

extension Collage {
  var scene: Scene { artwork.scene }

  func paint() throws -> Bitmap { try ScenePainter.paint(scene, covers: artwork.covers).canvas }
}

extension Scene {
  /// The share of the canvas that books take, ornaments aside.
  var shareOfBooks: Double {
    let rects = covers.map(\.rect) + spines.filter { $0.pose != .blank }.map(\.rect)
    return rects.reduce(0) { $0 + Rect($1).intersection(Rect(size)).area } / Rect(size).area
  }

  /// What is wrong with its texts: too small, too faint, outside the safe zone, or on another text or a book.
  var flaws: [String] {
    let (format, canvas) = (Format(size), Rect(size))
    let zone =
      format.isStory ? canvas.rows(from: 250, to: 1670) : format.isBanner ? canvas.columns(from: 500, to: 1500) : canvas
    var (flaws, grounds, taken) = ([String](), [Panel](), [(name: String, rect: Rect)]())
    func meets(_ one: Rect, _ other: Rect) -> Bool {
      min(one.intersection(other).width, one.intersection(other).height) > 1
    }
    var inks: [(name: String, rect: Rect)] = []
    func add(book rect: Rect) {
      flaws += inks.filter { meets($0.rect, rect) }.map { "a book lies on \($0.name)" }
      taken.append(("a book", rect))
    }
    for element in elements {
      switch element {
      case .panel(let panel): grounds.append(panel)
      case .cover(let cover): add(book: Rect(cover.rect).bounds(turnedBy: cover.turn))
      case .spine(let spine): add(book: Rect(spine.rect))
      case .stars: break
      case .text(let text):
        let (ink, name) = (text.ink.scaled(by: unit), String(text.text.prefix(24)))
        let under = grounds.last { $0.rect.intersection(text.ink).area > text.ink.area * 0.9 }
        var colors = [under?.color ?? text.color]
        if case .glow(let light, _, _, _) = under?.fill { colors.append(light) }
        // A wall's band and a calendar's pill hide the covers beneath them.
        let isShielded =
          under.map { panel in if case .raised = panel.fill { true } else { panel.rect.height < 50 } } ?? false
        if text.size * unit < (format.isStory ? 28 : 24) { flaws.append("\(name) is too small") }
        if colors.contains(where: { $0.contrast(with: text.color) < 4.5 }) { flaws.append("\(name) is too faint") }
        if zone.intersection(ink).area < ink.area - 0.01 { flaws.append("\(name) is outside the safe zone") }
        flaws += (inks + (isShielded ? [] : taken)).filter { meets($0.rect, ink) }.map { "\(name) meets \($0.name)" }
        inks.append((name, ink))
      }
    }
    return flaws
  }
}
