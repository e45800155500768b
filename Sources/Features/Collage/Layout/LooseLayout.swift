import Imaging

/// A few books lying loose and whole, each turned a little.
enum LooseLayout {
  static let mostBooks: Int = 5
  private static let turns: [Double] = [-2.5, 3.5, -2, 2.5, -3.5]
  /// Between covers, as a share of the smallest one's width. It leaves room for the turn.
  private static let gap: Double = 0.15

  static func draw(_ subject: Subject, on sheet: Sheet) {
    draw(
      subject.books, heading: subject.heading, showsStars: subject.options.showsStars,
      keepsOrder: [.given, .color].contains(subject.options.order), on: sheet)
  }

  static func draw(
    _ books: [CollageBook], heading: Heading?, showsStars: Bool = false, keepsOrder: Bool = false, on sheet: Sheet
  ) {
    let surface = sheet.ground(sheet.theme.glows ? .pop : .mid)
    let room = (heading?.put(on: sheet, surface, .center) ?? sheet.safe).inset(x: 12, y: 16)
    var floor = sheet.bounds.rows(from: room.y + room.height * 0.45, to: sheet.bounds.maxY)
    if sheet.format.isWide, heading != nil {
      floor = sheet.bounds.columns(
        from: sheet.format.isBanner ? 0 : room.x + room.width * 0.2,
        to: sheet.format.isBanner ? room.x + room.width * 0.8 : sheet.bounds.maxX)
    }
    sheet.ground(.deep, in: floor)
    // Only a book that is liked better than all the others lies larger.
    let best = books.bestFirst
    let hasLead = !keepsOrder && best.count > 1 && best[0].merit > best[1].merit
    var slots = slots(count: books.count, hasLead: hasLead, in: room)
    if hasLead, let lead = books.firstIndex(of: best[0]) { slots.insert(slots.removeFirst(), at: lead) }
    let places = zip(books, slots).map { sheet.feature($0, in: $1) }
    for (index, book) in books.enumerated() { sheet.cover(book, at: places[index], turn: turns[index % turns.count]) }
    for (book, place) in zip(books, places) where showsStars {
      if let rating = book.rating { sheet.starPill(rating, under: place, size: max(16, min(32, place.width / 8))) }
    }
  }

  /// Whichever arrangement fills the room best, made for covers 1 wide and then scaled.
  private static func slots(count: Int, hasLead: Bool, in room: Rect) -> [Rect] {
    func block(_ count: Int, columns: Int) -> [Rect] {
      (0..<count).map { index in
        let (row, column) = index.quotientAndRemainder(dividingBy: columns)
        let indent = Double(columns - min(columns, count - row * columns)) / 2
        return Rect(x: (Double(column) + indent) * (1 + gap), y: Double(row) * (1.5 + gap), width: 1, height: 1.5)
      }
    }
    func extent(_ rects: [Rect]) -> Rect { rects.reduce(rects.first ?? Rect(width: 1, height: 1)) { $0.union($1) } }
    var choices = (1...max(1, count)).map { block(count, columns: $0) }
    if hasLead {
      choices = (1..<count).flatMap { columns -> [[Rect]] in
        let rest = block(count - 1, columns: columns)
        let box = extent(rest)
        let (beside, above) = (max(1.3, min(2.3, box.height / 1.5 * 0.9)), max(1.3, min(1.7, box.width * 0.6)))
        return [
          [Rect(x: -beside - gap * 1.4, y: box.midY - beside * 0.75, width: beside, height: beside * 1.5)] + rest,
          [Rect(x: box.midX - above / 2, y: -above * 1.5 - gap, width: above, height: above * 1.5)] + rest,
        ]
      }
    }
    func scale(_ rects: [Rect]) -> Double { min(room.width / extent(rects).width, room.height / extent(rects).height) }
    let chosen = choices.best { rects in rects.reduce(0) { $0 + $1.scaled(by: scale(rects)).area } } ?? []
    let scaled = chosen.map { $0.scaled(by: scale(chosen)) }
    return scaled.map { $0.offset(x: room.midX - extent(scaled).midX, y: room.midY - extent(scaled).midY) }
  }
}
