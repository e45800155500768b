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

func picture(_ width: Int, _ height: Int, _ background: Color, draw: (Pen) -> Void = { _ in }) throws -> Bitmap {
  let bitmap = try Bitmap(size: PixelSize(width: width, height: height))
  bitmap.fill(background)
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
    covers = try [0xC02020, 0x20A040, 0x2040C0, 0xE0D020].enumerated().map { index, color in
      try folder.write("\(index).png", bytes: picture(320 + 5 * index, 500, Color(UInt32(color))).png())
    }
  }

  /// Every `realEvery`th has a real cover; with 0, none has.
  func books(_ count: Int, realEvery: Int = 1, isAwkward: Bool = false, month: Int? = nil) -> [CollageBook] {
    var random = SeededGenerator(seed: UInt64(count))
    return (0..<count).map { id in
      let hasRealCover = realEvery > 0 && id % realEvery == 0
      let cover = hasRealCover ? covers[id % covers.count] : nil
      let title = isAwkward ? Self.awkward[(id + count) % Self.awkward.count] : nil
      let stars = id == 0 ? 5 : [4.5, 4, 4, 3, 3, 2, 1][id % 7]
      return book(id, title: title, cover: cover, stars: stars) { book in
        let day = PartialDate(
          year: 2019, month: month ?? .random(in: 1...12, using: &random), day: .random(in: 1...28, using: &random))
        book.readings = [Reading(started: nil, finished: day)]
        book.editions = [Edition(pages: .random(in: 90...900, using: &random))]
        book.genres = [["Fantasy", "Fantasy", "Science Fiction", "Mystery"][id % 4]]
        book.review = String(repeating: "So good that I read it twice. ", count: 9)
        if isAwkward {
          book.contributors = [Contributor(name: Self.awkward[id % Self.awkward.count])]
        }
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
    var finder = FlawFinder(scene: self)
    for element in elements {
      finder.add(element)
    }
    return finder.flaws
  }
}

/// Goes through a scene from back to front, and checks each text against what is around it. Rectangles are in pixels.
private struct FlawFinder {
  let scene: Scene
  private(set) var flaws: [String] = []
  private var panels: [Scene.Panel] = []
  private var books: [Rect] = []
  private var texts: [(name: String, ink: Rect)] = []

  init(scene: Scene) {
    self.scene = scene
  }

  mutating func add(_ element: Scene.Element) {
    switch element {
    case .panel(let panel): panels.append(panel)
    case .cover(let cover): addBook(at: Rect(cover.rect).bounds(turnedBy: cover.turn))
    case .spine(let spine): addBook(at: Rect(spine.rect))
    case .stars: break
    case .text(let text): add(text)
    }
  }

  private mutating func addBook(at rect: Rect) {
    for text in texts where overlap(text.ink, rect) {
      flaws.append("a book lies on \(text.name)")
    }
    books.append(rect)
  }

  private mutating func add(_ text: Lettering) {
    let name = String(text.text.prefix(24))
    let ink = text.ink.scaled(by: scene.unit)
    let panel = panels.last { $0.rect.intersection(text.ink).area > text.ink.area * 0.9 }

    let smallestSize: Double = Format(scene.size).isStory ? 28 : 24
    if text.size * scene.unit < smallestSize {
      flaws.append("\(name) is too small")
    }
    if !isLegible(text.color, on: panel) {
      flaws.append("\(name) is too faint")
    }
    if safeZone.intersection(ink).area < ink.area - 0.01 {
      flaws.append("\(name) is outside the safe zone")
    }
    for other in texts where overlap(other.ink, ink) {
      flaws.append("\(name) overlaps \(other.name)")
    }
    if !hidesBooks(panel), books.contains(where: { overlap($0, ink) }) {
      flaws.append("\(name) overlaps a book")
    }
    texts.append((name, ink))
  }

  private var safeZone: Rect {
    let canvas = Rect(scene.size)
    return switch Format(scene.size).shape {
    case .story: canvas.rows(from: 250, to: 1670)
    case .banner: canvas.columns(from: 500, to: 1500)
    case .regular, .wide: canvas
    }
  }

  private func isLegible(_ color: Color, on panel: Scene.Panel?) -> Bool {
    guard let panel else { return false }
    var backgrounds = [panel.color]
    if case .glow(let light, _, _, _) = panel.fill {
      backgrounds.append(light)
    }
    return backgrounds.allSatisfy { $0.contrast(with: color) >= 4.5 }
  }

  /// A wall's band and a calendar's pill hide the covers beneath them.
  private func hidesBooks(_ panel: Scene.Panel?) -> Bool {
    guard let panel else { return false }
    if case .raised = panel.fill { return true }
    return panel.rect.height < 50
  }

  private func overlap(_ one: Rect, _ other: Rect) -> Bool {
    let shared = one.intersection(other)
    return min(shared.width, shared.height) > 1
  }
}
