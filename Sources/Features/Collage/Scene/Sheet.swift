import Books
import Imaging
import Platform

/// A scene while a layout fills it. Lengths are in units: the pixels of a picture 1080 wide.
final class Sheet {
  let format: Format
  let theme: Theme
  let covers: CoverCache
  private var elements: [Scene.Element] = []
  private var remarks: [String] = []

  init(_ format: Format, theme: Theme, covers: CoverCache) {
    (self.format, self.theme, self.covers) = (format, theme, covers)
  }

  var scene: Scene {
    Scene(size: format.size, unit: format.unit, theme: theme.name, elements: elements, remarks: remarks)
  }
  var bounds: Rect { format.bounds }
  var safe: Rect { format.safe }

  func add(_ element: Scene.Element) { elements.append(element) }
  func remark(_ text: String) { remarks.append(text) }
  func pixels(_ rect: Rect) -> PixelRect { rect.scaled(by: format.unit).snapped }

  func panel(_ rect: Rect, _ color: Color, _ fill: Scene.Panel.Fill = .flat(radius: 0)) {
    add(.panel(Scene.Panel(rect: rect, color: color, fill: fill)))
  }

  @discardableResult
  func ground(_ ground: Theme.Ground, in rect: Rect? = nil) -> Surface {
    panel(rect ?? bounds, theme[ground].ground)
    return theme[ground]
  }

  /// `deep`, lit by `mid` from behind a point. Its inks read on both.
  @discardableResult
  func glowingGround(in rect: Rect? = nil, at point: Pen.Point) -> Surface {
    guard theme.glows else { return ground(.deep, in: rect) }
    let light = theme[.deep].ground.mixed(with: theme[.mid].ground, 0.85)
    panel(rect ?? bounds, theme[.deep].ground, .glow(light, x: point.x, y: point.y, radius: 1000))
    return theme[.mid]
  }

  /// Measures text, which is never set smaller than the format allows.
  func text(
    _ text: String, _ style: TextStyle, _ sizes: ClosedRange<Double>, _ color: Color, width: Double? = nil,
    lines: Int = 1
  ) -> Lettering {
    let sizes = max(sizes.lowerBound, format.smallestText)...max(sizes.upperBound, format.smallestText)
    return Lettering(text, style: style, sizes: sizes, width: max(1, width ?? safe.width), lines: lines, color: color)
  }

  func label(
    _ words: String, _ color: Color, _ alignment: TextStyle.Alignment = .center, width: Double? = nil, lines: Int = 1
  ) -> Lettering {
    text(words, .label.aligned(alignment), 24...28, color, width: width, lines: lines)
  }

  /// A book's title: whole if that fits at the largest size, else without its subtitle, then smaller, then cut.
  func title(
    of book: CollageBook, _ style: TextStyle, _ sizes: ClosedRange<Double>, _ color: Color, width: Double? = nil,
    lines: Int = 1
  ) -> Lettering {
    let whole = text(book.title, style, sizes.upperBound...sizes.upperBound, color, width: width, lines: 1)
    return whole.isShortened ? text(book.titleParts.main, style, sizes, color, width: width, lines: lines) : whole
  }

  /// The byline, or where that is too long, the first author's surname.
  func author(
    of book: CollageBook, _ style: TextStyle, _ sizes: ClosedRange<Double>, _ color: Color, width: Double? = nil
  ) -> Lettering {
    let whole = text(book.byline, style, sizes, color, width: width)
    guard whole.isShortened, let first = book.authors.first else { return whole }
    let name = text(first, style, sizes, color, width: width)
    return name.isShortened ? text(PersonName.surname(first), style, sizes, color, width: width) : name
  }

  @discardableResult
  func put(_ lettering: Lettering) -> Lettering {
    if !lettering.text.isEmpty { add(.text(lettering)) }
    return lettering
  }

  /// `x` is the left, the middle or the right of the row.
  func stars(
    _ rating: Rating, x: Double, middle: Double, size: Double, _ color: Color,
    _ alignment: TextStyle.Alignment = .center
  ) {
    let width = size * rating.stars.rounded(.up)
    let left = x - (alignment == .center ? width / 2 : alignment == .trailing ? width : 0)
    add(
      .stars(
        Scene.Stars(rect: Rect(x: left, y: middle - size / 2, width: width, height: size), rating: rating, color: color)
      ))
  }

  /// Stars on a dark pill, astride the foot of a cover.
  func starPill(_ rating: Rating, under cover: Rect, size: Double) {
    let width = size * (rating.stars.rounded(.up) + 0.8)
    let pill = Rect(x: cover.midX - width / 2, y: cover.maxY - size * 1.15, width: width, height: size * 1.4)
    panel(pill, theme[.pop].ink, .flat(radius: pill.height / 2))
    stars(rating, x: pill.midX, middle: pill.midY, size: size, Theme.gold)
  }

  func cover(_ book: CollageBook, at rect: Rect, turn: Double = 0, _ finish: Scene.Cover.Finish = .object) {
    add(.cover(Scene.Cover(book: book, rect: pixels(rect), turn: turn, finish: turn == 0 ? finish : .loose)))
  }

  func spine(_ book: CollageBook, at rect: Rect, _ pose: Scene.Spine.Pose) {
    add(.spine(Scene.Spine(book: book, rect: pixels(rect), pose: pose, color: covers.tone(of: book).cloth.color)))
  }

  /// The part of a slot that a book takes, standing on its foot: all of it, unless the cover would lose too much.
  func fit(_ book: CollageBook, in slot: Rect) -> Rect {
    let (aspect, own) = (slot.width / slot.height, covers.aspect(of: book))
    guard book.cover != nil, min(own / aspect, aspect / own) < 0.93 else { return slot }
    let shape = slot.centered(aspect: own)
    return shape.offset(x: 0, y: slot.maxY - shape.maxY)
  }

  /// The place in the middle of a room for a cover that is shown large, in its own shape and at most twice its size.
  func feature(_ book: CollageBook, in room: Rect) -> Rect {
    let place = room.centered(aspect: covers.aspect(of: book))
    // A thumbnail at twice its size could not be told at all.
    let widest = covers.size(of: book).map { max(240, 2 * Double($0.width) / format.unit) } ?? .infinity
    let loss = max(0, 1 - widest / place.width) / 2
    return place.inset(x: place.width * loss, y: place.height * loss)
  }

  /// Covers of one size side by side, 6% of their width apart, at most as large as `room` holds.
  static func slots(_ count: Int, in room: Rect) -> [Rect] {
    let number = Double(max(1, count))
    let rough = min(room.height * LayoutRequest.bookAspect, room.width / number)
    let gap = max(6, min(24, rough * 0.06))
    let width = min(rough, (room.width - gap * (number - 1)) / number)
    let (height, left) = (width / LayoutRequest.bookAspect, room.midX - (number * (width + gap) - gap) / 2)
    return (0..<count).map {
      Rect(x: left + Double($0) * (width + gap), y: room.midY - height / 2, width: width, height: height)
    }
  }
}
