import Books
import Imaging

/// A tier list: a row for each whole rating that has books, from S for five stars down to D for one. Each row has a
/// coloured tab with its name and stars on the left, and its covers on the right. Covers that do not fit are counted,
/// as in "+12", and a lone book in the top row has its title beside it.
struct TiersLayout: PictureLayout {
  private static let letters: [String] = ["S", "A", "B", "C", "D"]
  private static let tabColors: [Color] = [0xFD9FA7, 0xFFA75E, 0xEFD661, 0x5FDBA1, 0x86C1FF].map(Color.init)
  private static let tabInk: Color = Color(0x17122A)
  private static let rowGap: Double = 10
  private static let cornerRadius: Double = 16

  private let content: PictureContent
  private let sheet: Sheet

  static func unmetRequirement(for books: [CollageBook], caption: Caption) -> String? {
    let ratings = Set(books.compactMap(\.wholeStars))
    guard ratings.count >= 2 else { return "tiers need books of two different ratings" }
    return nil
  }

  static func draw(_ content: PictureContent, on sheet: Sheet) throws {
    try TiersLayout(content: content, sheet: sheet).draw()
  }

  private func draw() throws {
    remarkOnUnratedBooks()
    let surface = sheet.background(.night)
    let room = sheet.format.textArea(of: sheet.putHeading(heading, surface, .leading))

    let tabWidth = tabWidth
    let width = room.width - tabWidth - 2 * Tier.padding
    let unsized = unsizedTiers(width: width)
    let height = room.height - Self.rowGap * Double(unsized.count - 1)
    let tiers = TierSizer.sized(unsized, toFill: height)
    let hasVisibleCovers = tiers.allSatisfy { $0.coverHeight * sheet.format.unit >= 4 }
    guard width > 200, hasVisibleCovers else { throw sheet.noRoom(for: content.books.count) }

    let unusedHeight = height - tiers.map(\.height).sum
    let extraHeight = min(240, unusedHeight / Double(tiers.count))
    let panel = panelSurface(on: surface)
    var top = room.y
    for (index, tier) in tiers.enumerated() {
      let row = room.rows(from: top, to: top + tier.height + extraHeight)
      sheet.panel(row, panel.background, .flat(radius: Self.cornerRadius))
      putTab(of: tier, in: row.columns(from: row.x, to: row.x + tabWidth))

      let besideTab = row.columns(from: row.x + tabWidth, to: row.maxX)
      let coverRoom = besideTab.inset(x: Tier.padding, y: Tier.padding + extraHeight / 2)
      putCovers(of: tier, in: coverRoom, panel)
      if index == 0, tier.books.count == 1 {
        let besideCover = coverRoom.columns(from: coverRoom.x + tier.columnPitch + 32, to: coverRoom.maxX - 16)
        putWords(ofTopBook: tier.books[0], in: besideCover, panel)
      }
      top = row.maxY + Self.rowGap
    }
  }

  private var unratedCount: Int { content.books.count { $0.rating == nil } }

  private func remarkOnUnratedBooks() {
    guard unratedCount > 0 else { return }
    let verb = unratedCount == 1 ? "is" : "are"
    sheet.remark("\(unratedCount.counting("book")) without a rating \(verb) in no tier")
  }

  /// If some books have no rating, their count replaces all the facts but the first.
  private var heading: Heading? {
    let subject = content.caption.period?.label ?? "My books"
    guard var heading = content.heading(defaultTitle: "\(subject), ranked") else { return nil }
    if unratedCount > 0 {
      heading.facts = heading.facts.prefix(1) + ["\(unratedCount.grouped) not rated"]
    }
    return heading
  }

  /// The tiers that have books, from the top. Within each, the books go by their exact rating.
  private func unsizedTiers(width: Double) -> [Tier] {
    let ranked = content.books.bestFirst.sorted { $0.hundredthsOfStars > $1.hundredthsOfStars }
    return (1...5).reversed().compactMap { stars in
      let books = ranked.filter { book in book.wholeStars == stars }
      guard !books.isEmpty else { return nil }
      return Tier(stars: stars, books: books, width: width)
    }
  }

  /// The rows have the `deep` background, or a tint of the picture's if that is the same colour.
  private func panelSurface(on surface: Surface) -> Surface {
    let deep = sheet.theme[.deep].background
    guard deep == surface.background else { return sheet.theme.surface(deep) }
    return sheet.theme.surface(surface.background.mixed(with: surface.ink, 0.08))
  }

  // MARK: Tabs

  /// Wider if one of the reader's labels needs it.
  private var tabWidth: Double {
    let hasLongLabel = content.options.labels.contains { label in
      sheet.text(label, .heading, 28...28, .black, width: 120, lines: 2).isShortened
    }
    return hasLongLabel ? 216 : 140
  }

  /// The reader's label for the tier, or else its letter.
  private func name(of tier: Tier) -> String {
    let labels = content.options.labels
    if tier.rank < labels.count, !labels[tier.rank].isEmpty { return labels[tier.rank] }
    return Self.letters[tier.rank]
  }

  private func putTab(of tier: Tier, in tab: Rect) {
    // The second panel makes the corners on the right square.
    let color = Self.tabColors[tier.rank]
    sheet.panel(tab, color, .flat(radius: Self.cornerRadius))
    sheet.panel(tab.columns(from: tab.midX, to: tab.maxX), color)

    let name = name(of: tier)
    var nameSize = 84.0
    var gapAboveStars = 0.0
    let isWord = name.count > 2
    if isWord {
      nameSize = 40
      gapAboveStars = 6
    }

    let box = tab.inset(x: 10, y: 6)
    let column = Column(fitting: box.height) { column, scale in
      let largest = nameSize * scale
      let lines = Column.titleLines(atScale: scale)
      column.add(sheet.text(name, .heading, min(24, largest)...largest, Self.tabInk, width: box.width, lines: lines))
      column.add(stars: Rating(stars: Double(tier.stars)), size: 22, Self.tabInk, gap: gapAboveStars)
    }
    column.put(on: sheet, in: box, anchor: 0.5)
  }

  // MARK: Books

  /// If some books do not fit, their count takes the last two places.
  private func putCovers(of tier: Tier, in room: Rect, _ panel: Surface) {
    let columns = tier.columns(in: room.width)
    func slot(_ index: Int) -> Rect {
      let (row, column) = index.quotientAndRemainder(dividingBy: columns)
      return Rect(
        x: room.x + Double(column) * tier.columnPitch, y: room.y + Double(row) * tier.rowPitch,
        width: tier.columnPitch - Tier.coverGap, height: tier.coverHeight)
    }

    let capacity = tier.capacity(in: room.width)
    var shownCount = tier.books.count
    if shownCount > capacity {
      shownCount = max(0, capacity - 2)
    }
    for (index, book) in tier.books.prefix(shownCount).enumerated() {
      sheet.cover(book, fittedIn: slot(index))
    }

    let hiddenCount = tier.books.count - shownCount
    guard hiddenCount > 0 else { return }
    let nextSlot = slot(shownCount)
    let box = nextSlot.columns(from: nextSlot.x, to: room.maxX)
    let count = sheet.text("+\(hiddenCount.grouped)", .heading, 24...44, panel.ink, width: box.width)
    sheet.put(count.at(x: box.x, middle: box.midY))
  }

  /// Puts a label, the title and the author, or nothing if they do not fit.
  private func putWords(ofTopBook book: CollageBook, in box: Rect, _ panel: Surface) {
    // If the picture holds only some of the books, "only" might be untrue.
    let showsAllBooks = content.page.pageCount == 1 && content.options.booksPerPage == nil
    var label = "Top of the list"
    if book.wholeStars == 5, showsAllBooks {
      label = "My only five-star read"
    }

    let column = Column(fitting: box.height) { column, scale in
      if scale > 0.7 {
        column.add(sheet.label(label, panel.accent, .leading, width: box.width))
      }
      let sizes = min(40, 72 * scale)...72 * scale
      let lines = Column.titleLines(atScale: scale)
      column.add(sheet.title(of: book, .heading.left, sizes, panel.ink, width: box.width, lines: lines), gap: 20)
      column.add(sheet.author(of: book, .quotation.left, 16...42 * scale, panel.quiet, width: box.width), gap: 8)
    }
    if column.height <= box.height {
      column.put(on: sheet, in: box, anchor: 0.5)
    }
  }
}

extension CollageBook {
  /// The rating rounded down, but at least one star.
  fileprivate var wholeStars: Int? {
    guard let rating else { return nil }
    return max(1, rating.hundredths / 100)
  }
}
