import Books
import Imaging

/// A row for each whole rating, from S down to D.
enum TiersLayout: PictureLayout {
  private static let letters: [String] = ["S", "A", "B", "C", "D"]
  private static let colors: [Color] = [0xFD9FA7, 0xFFA75E, 0xEFD661, 0x5FDBA1, 0x86C1FF].map(Color.init)
  private static let padding: Double = 8
  private static let gap: Double = 10

  private struct Tier {
    let stars: Int
    let books: [CollageBook]
    var cover: Double = 0
    var mostRows: Int = .max

    var pitch: Double { cover * LayoutRequest.bookAspect + 6 }
    func columns(in width: Double) -> Int { max(1, Int((width + 6) / pitch)) }
    func rows(in width: Double) -> Int { min(mostRows, (books.count - 1) / columns(in: width) + 1) }
    func height(in width: Double) -> Double { Double(rows(in: width)) * (cover + 6) - 6 + 2 * padding }
  }

  static func obstacle(for books: [CollageBook], caption: Caption) -> String? {
    Set(books.compactMap(\.tier)).count < 2 ? "tiers need books of two different ratings" : nil
  }

  static func draw(_ subject: Subject, on sheet: Sheet) throws {
    var heading = subject.heading { "\($0 ?? "My books"), ranked" }
    let unrated = subject.books.count { $0.rating == nil }
    if unrated > 0 {
      let count = heading?.facts.prefix(1) ?? []
      heading?.facts = count + ["\(unrated.grouped) not rated"]
      sheet.remark("\(unrated.counting("book")) without a rating \(unrated == 1 ? "is" : "are") in no tier")
    }
    let ground = sheet.ground(.night)
    let room = sheet.format.forText(heading?.put(on: sheet, ground, .leading) ?? sheet.safe)
    let labels = subject.options.labels
    let tab =
      labels.contains { sheet.text($0, .heading, 28...28, .black, width: 120, lines: 2).isShortened } ? 216.0 : 140
    let width = room.width - tab - 2 * padding
    let best = subject.books.bestFirst.sorted { $0.rating?.hundredths ?? 0 > $1.rating?.hundredths ?? 0 }
    let filled = (1...5).reversed().map { stars in Tier(stars: stars, books: best.filter { $0.tier == stars }) }.filter
    { !$0.books.isEmpty }
    let height = room.height - gap * Double(filled.count - 1)
    let choices = [[1, 2, 3, 3, 3], [1, 1, 1, 1, 1], [3, 1, 1, 2, 2], [6, 1, 2, 2, 2]].map {
      sized(filled, paces: $0, width: width, height: height)
    }
    let tiers = choices.best { $0.reduce(0) { $0 + $1.cover * $1.cover * Double($1.books.count) } } ?? filled
    guard width > 200, tiers.allSatisfy({ $0.cover * sheet.format.unit >= 4 }) else {
      throw CollageError.noRoom(books: subject.books.count, canvas: sheet.format.size)
    }
    let slack = min(240, (height - tiers.reduce(0) { $0 + $1.height(in: width) }) / Double(tiers.count))
    let panel = sheet.theme.surface(
      ground.ground == sheet.theme[.deep].ground
        ? ground.ground.mixed(with: ground.ink, 0.08) : sheet.theme[.deep].ground)
    var top = room.y
    for (index, tier) in tiers.enumerated() {
      let row = room.rows(from: top, to: top + tier.height(in: width) + slack)
      let name = labels.dropFirst(5 - tier.stars).first.flatMap { $0.isEmpty ? nil : $0 } ?? letters[5 - tier.stars]
      sheet.panel(row, panel.ground, .flat(radius: 16))
      putTab(name, stars: tier.stars, in: row.columns(from: row.x, to: row.x + tab), on: sheet)
      let shelf = row.columns(from: row.x + tab, to: row.maxX).inset(x: padding, y: padding + slack / 2)
      put(tier, in: shelf, on: sheet, panel)
      if index == 0, tier.books.count == 1 {
        introduce(
          tier.books[0], in: shelf.columns(from: shelf.x + tier.pitch + 32, to: shelf.maxX - 16),
          isWhole: subject.page.pageCount == 1 && subject.options.booksPerPage == nil, on: sheet, panel)
      }
      top = row.maxY + gap
    }
  }

  /// Starts from the smallest covers. If even those overflow, the longest tier loses rows; else each grows at its pace.
  private static func sized(_ tiers: [Tier], paces: [Int], width: Double, height: Double) -> [Tier] {
    var tiers = tiers
    func fits() -> Bool { tiers.reduce(0) { $0 + $1.height(in: width) } <= height + 0.01 }
    for index in tiers.indices {
      tiers[index].cover = min(96, height / Double(tiers.count) - 2 * padding)
      tiers[index].mostRows = max(1, Int(height / 96))
    }
    if tiers[0].books.count == 1 {
      tiers[0].cover = max(tiers[0].cover, min(220, height - Double(tiers.count - 1) * 160))
    }
    while !fits(), let longest = tiers.indices.reversed().best(by: { Double(tiers[$0].rows(in: width)) }),
      tiers[longest].rows(in: width) > 1
    {
      tiers[longest].mostRows = tiers[longest].rows(in: width) - 1
    }
    for round in 0..<600 {
      for index in tiers.indices where round % paces[index] == 0 {
        let before = tiers[index]
        let isCut = before.rows(in: width) * before.columns(in: width) < before.books.count
        guard !isCut, before.cover + 2 <= (index == 0 ? 300 : tiers[index - 1].cover) else { continue }
        (tiers[index].cover, tiers[index].mostRows) = (before.cover + 2, .max)
        if !fits() { tiers[index] = before }
      }
    }
    return tiers
  }

  private static func putTab(_ name: String, stars: Int, in tab: Rect, on sheet: Sheet) {
    let (color, ink) = (colors[5 - stars], Color(0x17122A))
    sheet.panel(tab, color, .flat(radius: 16))
    sheet.panel(tab.columns(from: tab.midX, to: tab.maxX), color)
    let box = tab.inset(x: 10, y: 6)
    Column(fitting: box.height) { column, scale in
      let largest = (name.count > 2 ? 40 : 84) * scale
      column.add(
        sheet.text(name, .heading, min(24, largest)...largest, ink, width: box.width, lines: scale > 0.6 ? 2 : 1))
      column.add(stars: Rating(stars: Double(stars)), size: 22, ink, gap: name.count > 2 ? 6 : 0)
    }.put(on: sheet, in: box, anchor: 0.5)
  }

  private static func put(_ tier: Tier, in shelf: Rect, on sheet: Sheet, _ panel: Surface) {
    let columns = tier.columns(in: shelf.width)
    func slot(_ index: Int) -> Rect {
      Rect(
        x: shelf.x + Double(index % columns) * tier.pitch, y: shelf.y + Double(index / columns) * (tier.cover + 6),
        width: tier.pitch - 6, height: tier.cover)
    }
    let places = columns * tier.rows(in: shelf.width)
    let shown = tier.books.count <= places ? tier.books.count : max(0, places - 2)
    for (index, book) in tier.books.prefix(shown).enumerated() {
      sheet.cover(book, at: sheet.fit(book, in: slot(index)))
    }
    guard shown < tier.books.count else { return }
    let box = slot(shown).columns(from: slot(shown).x, to: shelf.maxX)
    sheet.put(
      sheet.text("+\((tier.books.count - shown).grouped)", .heading, 24...44, panel.ink, width: box.width).at(
        x: box.x, middle: box.midY))
  }

  /// `isWhole` is false when the picture holds only some of the books, so that "only" might be untrue.
  private static func introduce(_ book: CollageBook, in box: Rect, isWhole: Bool, on sheet: Sheet, _ panel: Surface) {
    let column = Column(fitting: box.height) { column, scale in
      let label = book.tier == 5 && isWhole ? "My only five-star read" : "Top of the list"
      if scale > 0.7 { column.add(sheet.label(label, panel.accent, .leading, width: box.width)) }
      column.add(
        sheet.title(
          of: book, .heading.left, min(40, 72 * scale)...72 * scale, panel.ink, width: box.width,
          lines: scale > 0.6 ? 2 : 1), gap: 20)
      column.add(sheet.author(of: book, .quotation.left, 16...42 * scale, panel.quiet, width: box.width), gap: 8)
    }
    if column.height <= box.height { column.put(on: sheet, in: box, anchor: 0.5) }
  }
}

extension CollageBook {
  /// Part stars round down.
  fileprivate var tier: Int? { rating.map { max(1, $0.hundredths / 100) } }
}
