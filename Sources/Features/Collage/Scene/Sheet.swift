import Books
import Imaging
import Platform

/// A scene while a layout fills it. Lengths are in units: the pixels of a picture 1080 wide.
///
/// Elements lie in the order in which they are added, from back to front. Text takes two steps, since a layout often
/// needs its size first: `text` and its variants only measure, and `put` adds the result.
///
///     let surface = sheet.background(.paper)
///     sheet.cover(book, fittedIn: slot)
///     let title = sheet.title(of: book, .bookTitle, 28...36, surface.ink, width: slot.width)
///     sheet.put(title.at(x: slot.x, top: slot.maxY + 12))
final class Sheet {
  let format: Format
  let theme: Theme
  let covers: CoverCache
  /// So much of the safe area's bottom is kept free, for a line that is added last.
  var footerHeight: Double = 0
  /// The colours to write with at the bottom of the canvas.
  private(set) var bottomSurface: Surface?
  private var elements: [Scene.Element] = []
  private var remarks: [String] = []

  init(_ format: Format, theme: Theme, covers: CoverCache) {
    self.format = format
    self.theme = theme
    self.covers = covers
  }

  var scene: Scene {
    Scene(size: format.size, unit: format.unit, theme: theme.name, elements: elements, remarks: remarks)
  }
  /// The whole canvas.
  var bounds: Rect { format.bounds }
  /// The safe area, which is the canvas less its margins and any footer.
  var safe: Rect {
    guard footerHeight > 0 else { return format.safe }
    return format.safe.rows(from: format.safe.y, to: format.safe.maxY - footerHeight)
  }

  func add(_ element: Scene.Element) {
    elements.append(element)
  }

  /// Notes for the user where the picture differs from what was asked, and why.
  func remark(_ text: String) {
    remarks.append(text)
  }

  /// The error to throw when that many books do not fit on this canvas.
  func noRoom(for bookCount: Int) -> CollageError { .noRoom(books: bookCount, canvas: format.size) }

  func pixels(_ rect: Rect) -> PixelRect { rect.scaled(by: format.unit).snapped }

  // MARK: Panels

  func panel(_ rect: Rect, _ color: Color, _ fill: Scene.Panel.Fill = .flat(radius: 0)) {
    add(.panel(Scene.Panel(rect: rect, color: color, fill: fill)))
  }

  /// Fills a rectangle, or the whole canvas, with one of the theme's backgrounds. Returns the colours to write on it.
  @discardableResult
  func background(_ background: Theme.Background, in rect: Rect? = nil) -> Surface {
    let surface = theme[background]
    panel(rect ?? bounds, surface.background)
    return noting(surface, in: rect)
  }

  /// The `deep` background, with a glow of `mid` around a point if the theme glows. The colours that it returns are
  /// legible on both.
  @discardableResult
  func glowingBackground(in rect: Rect? = nil, at point: Pen.Point) -> Surface {
    guard theme.glows else { return background(.deep, in: rect) }
    let deep = theme[.deep].background
    let light = deep.mixed(with: theme[.mid].background, 0.85)
    panel(rect ?? bounds, deep, .glow(light, x: point.x, y: point.y, radius: 1000))
    return noting(theme[.mid], in: rect)
  }

  private func noting(_ surface: Surface, in rect: Rect?) -> Surface {
    if (rect ?? bounds).maxY >= format.safe.maxY {
      bottomSurface = surface
    }
    return surface
  }

  // MARK: Text

  /// Measures text at the largest of `sizes` that fits, but never smaller than the format allows. Without a `width`,
  /// it has that of the safe area.
  func text(
    _ text: String, _ style: TextStyle, _ sizes: ClosedRange<Double>, _ color: Color, width: Double? = nil,
    lines: Int = 1
  ) -> Lettering {
    let smallest = max(sizes.lowerBound, format.smallestText)
    let largest = max(sizes.upperBound, format.smallestText)
    let width = max(1, width ?? safe.width)
    return Lettering(text, style: style, sizes: smallest...largest, width: width, lines: lines, color: color)
  }

  /// Measures a line of small capitals.
  func label(
    _ words: String, _ color: Color, _ alignment: TextStyle.Alignment = .center, width: Double? = nil, lines: Int = 1
  ) -> Lettering {
    text(words, .label.aligned(alignment), 24...28, color, width: width, lines: lines)
  }

  /// Measures a title: whole if that fits at the largest size, else without its subtitle, then smaller, then cut.
  func title(
    of book: CollageBook, _ style: TextStyle, _ sizes: ClosedRange<Double>, _ color: Color, width: Double? = nil,
    lines: Int = 1
  ) -> Lettering {
    let whole = text(book.title, style, sizes.upperBound...sizes.upperBound, color, width: width, lines: 1)
    guard whole.isShortened else { return whole }
    return text(book.titleParts.main, style, sizes, color, width: width, lines: lines)
  }

  /// Measures a book's byline. Where that is too long, it takes the first author, and then only the surname.
  func author(
    of book: CollageBook, _ style: TextStyle, _ sizes: ClosedRange<Double>, _ color: Color, width: Double? = nil
  ) -> Lettering {
    let byline = text(book.byline, style, sizes, color, width: width)
    guard byline.isShortened, let firstAuthor = book.authors.first else { return byline }
    let fullName = text(firstAuthor, style, sizes, color, width: width)
    guard fullName.isShortened else { return fullName }
    return text(PersonName.surname(firstAuthor), style, sizes, color, width: width)
  }

  /// Adds measured text, and returns it so that the next thing can be placed beside it.
  @discardableResult
  func put(_ lettering: Lettering) -> Lettering {
    if !lettering.text.isEmpty {
      add(.text(lettering))
    }
    return lettering
  }

  // MARK: Stars

  /// `x` is the left, the middle or the right of the row, according to `alignment`.
  func stars(
    _ rating: Rating, x: Double, middle: Double, size: Double, _ color: Color,
    _ alignment: TextStyle.Alignment = .center
  ) {
    let width = size * rating.stars.rounded(.up)
    let left =
      switch alignment {
      case .leading: x
      case .center: x - width / 2
      case .trailing: x - width
      }
    let row = Rect(x: left, y: middle - size / 2, width: width, height: size)
    add(.stars(Scene.Stars(rect: row, rating: rating, color: color)))
  }

  /// Stars on a dark pill that overlaps the bottom edge of a cover.
  func starPill(_ rating: Rating, under cover: Rect, size: Double) {
    let width = size * (rating.stars.rounded(.up) + 0.8)
    let pill = Rect(x: cover.midX - width / 2, y: cover.maxY - size * 1.15, width: width, height: size * 1.4)
    panel(pill, theme[.pop].ink, .flat(radius: pill.height / 2))
    stars(rating, x: pill.midX, middle: pill.midY, size: size, Theme.gold)
  }

  // MARK: Books

  /// `turn` is in degrees clockwise. A turned cover always has the `loose` finish.
  func cover(_ book: CollageBook, at rect: Rect, turn: Double = 0, _ finish: Scene.Cover.Finish = .object) {
    let finish = turn == 0 ? finish : .loose
    add(.cover(Scene.Cover(book: book, rect: pixels(rect), turn: turn, finish: finish)))
  }

  /// Adds a cover at its `fittedPlace` in the slot.
  func cover(_ book: CollageBook, fittedIn slot: Rect, turn: Double = 0, _ finish: Scene.Cover.Finish = .object) {
    cover(book, at: fittedPlace(for: book, in: slot), turn: turn, finish)
  }

  func spine(_ book: CollageBook, at rect: Rect, _ pose: Scene.Spine.Pose) {
    let color = covers.tone(of: book).spineColor
    add(.spine(Scene.Spine(book: book, rect: pixels(rect), pose: pose, color: color)))
  }

  /// The part of a slot that a cover takes. That is all of it, unless over 7% of a real cover would be trimmed. Such a
  /// cover keeps its own shape, and stands on the bottom of the slot.
  func fittedPlace(for book: CollageBook, in slot: Rect) -> Rect {
    let slotAspect = slot.width / slot.height
    let coverAspect = covers.aspect(of: book)
    let shareKept = min(coverAspect / slotAspect, slotAspect / coverAspect)
    guard book.hasRealCover, shareKept < 0.93 else { return slot }
    return slot.centered(aspect: coverAspect).standing(on: slot.maxY)
  }

  /// The place in the middle of a room for a cover that is shown large, in its own shape and at most twice its size.
  func featuredPlace(for book: CollageBook, in room: Rect) -> Rect {
    let place = room.centered(aspect: covers.aspect(of: book))
    var widest = Double.infinity
    if let size = covers.size(of: book) {
      // A tiny thumbnail may grow further, since at twice its size it could not be recognized.
      widest = max(240, 2 * Double(size.width) / format.unit)
    }
    let margin = max(0, 1 - widest / place.width) / 2
    return place.inset(x: place.width * margin, y: place.height * margin)
  }
}
