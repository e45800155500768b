import Imaging

/// Up to five whole covers, each turned a little as if dropped on a table, across a background of two colours. A book
/// that the reader likes better than all the others is larger, and lies to their left or above them.
enum LooseLayout {
  static let mostBooks: Int = 5
  /// Degrees clockwise, for each cover in turn.
  private static let turns: [Double] = [-2.5, 3.5, -2, 2.5, -3.5]
  /// Between covers, as a share of the smallest one's width. It leaves room for the turn.
  private static let gap: Double = 0.15

  static func draw(_ content: PictureContent, on sheet: Sheet) {
    let options = content.options
    let keepsOrder = options.order == .given || options.order == .color
    draw(content.books, heading: content.heading, showsStars: options.showsStars, keepsOrder: keepsOrder, on: sheet)
  }

  static func draw(
    _ books: [CollageBook], heading: Heading?, showsStars: Bool = false, keepsOrder: Bool = false, on sheet: Sheet
  ) {
    let surface = sheet.background(sheet.theme.boldBackground)
    let room = sheet.putHeading(heading, surface, .center).inset(x: 12, y: 16)
    sheet.background(.deep, in: secondColorArea(behind: room, hasHeading: heading != nil, format: sheet.format))

    let slots = slots(for: books, keepsOrder: keepsOrder, in: room)
    let places = zip(books, slots).map { book, slot in sheet.featuredPlace(for: book, in: slot) }
    for (index, book) in books.enumerated() {
      sheet.cover(book, at: places[index], turn: turns[index % turns.count])
    }

    guard showsStars else { return }
    for (book, place) in zip(books, places) {
      if let rating = book.rating {
        sheet.starPill(rating, under: place, size: max(16, min(32, place.width / 8)))
      }
    }
  }

  /// The second colour starts behind the covers, and runs away from the heading to the edge of the canvas.
  private static func secondColorArea(behind room: Rect, hasHeading: Bool, format: Format) -> Rect {
    let bounds = format.bounds
    guard format.isWide, hasHeading else { return bounds.rows(from: room.y + room.height * 0.45, to: bounds.maxY) }
    if format.isBanner { return bounds.columns(from: 0, to: room.x + room.width * 0.8) }
    return bounds.columns(from: room.x + room.width * 0.2, to: bounds.maxX)
  }

  /// A slot for each book, in the order of the books.
  private static func slots(for books: [CollageBook], keepsOrder: Bool, in room: Rect) -> [Rect] {
    guard !keepsOrder, let bestIndex = indexOfSoleBest(in: books) else {
      let choices = (1...max(1, books.count)).map { equalSlots(count: books.count, columns: $0) }
      return bestFit(of: choices, in: room)
    }
    var slots = bestFit(of: choicesWithLargeFirstSlot(count: books.count), in: room)
    let large = slots.removeFirst()
    slots.insert(large, at: bestIndex)
    return slots
  }

  /// The book that is liked better than all the others, if there are others.
  private static func indexOfSoleBest(in books: [CollageBook]) -> Int? {
    let ranking = books.ranking
    guard ranking.count > 1, books[ranking[0]].merit > books[ranking[1]].merit else { return nil }
    return ranking[0]
  }

  // MARK: Arrangements of covers that are 1 wide and 1.5 high

  private static func equalSlots(count: Int, columns: Int) -> [Rect] {
    (0..<count).map { index in
      let position = CenteredGridPosition(of: index, among: count, columns: columns)
      return Rect(x: position.column * (1 + gap), y: position.row * (1.5 + gap), width: 1, height: 1.5)
    }
  }

  /// Every grid of the other covers, once with the large one to its left and once with it above.
  private static func choicesWithLargeFirstSlot(count: Int) -> [[Rect]] {
    var choices: [[Rect]] = []
    for columns in 1..<count {
      let others = equalSlots(count: count - 1, columns: columns)
      let box = boundingBox(of: others)

      let leftWidth = max(1.3, min(2.3, box.height / 1.5 * 0.9))
      let left = Rect(
        x: -leftWidth - gap * 1.4, y: box.midY - leftWidth * 0.75, width: leftWidth, height: leftWidth * 1.5)
      choices.append([left] + others)

      let aboveWidth = max(1.3, min(1.7, box.width * 0.6))
      let above = Rect(
        x: box.midX - aboveWidth / 2, y: -aboveWidth * 1.5 - gap, width: aboveWidth, height: aboveWidth * 1.5)
      choices.append([above] + others)
    }
    return choices
  }

  /// The arrangement that covers the most of the room, scaled to fit it and moved to its middle.
  private static func bestFit(of choices: [[Rect]], in room: Rect) -> [Rect] {
    let scaledChoices = choices.map { slots in
      let box = boundingBox(of: slots)
      let scale = min(room.width / box.width, room.height / box.height)
      return slots.map { slot in slot.scaled(by: scale) }
    }
    guard let best = scaledChoices.best(by: { $0.map(\.area).sum }) else { return [] }

    let box = boundingBox(of: best)
    return best.map { $0.offset(x: room.midX - box.midX, y: room.midY - box.midY) }
  }

  private static func boundingBox(of rects: [Rect]) -> Rect {
    guard let first = rects.first else { return Rect(width: 1, height: 1) }
    return rects.reduce(first) { $0.union($1) }
  }
}
