import Books
import Imaging

/// One book: its cover, stars, title and author, how its review opens, and when it was finished.
enum SingleCard {
  static func draw(_ subject: Subject, on sheet: Sheet) {
    guard let book = subject.books.first else { return }
    let (safe, bounds, isWide) = (sheet.safe, sheet.bounds, sheet.format.isWide)
    let paper = sheet.ground(.paper)
    let textBox = isWide ? safe.columns(from: bounds.width * 0.44, to: safe.maxX) : safe.inset(x: 48, y: 0)
    let top = sheet.theme[.mid]
    var head = Column()
    if let heading = subject.heading, !subject.caption.isGeneral || subject.caption.period != nil,
      !subject.caption.isSearch, heading.title != book.title
    {
      head.add(sheet.text(heading.title, .subheading, 36...56, isWide ? paper.accent : top.ink, width: textBox.width))
    }
    head.add(
      subject.heading?.subtitle.map {
        sheet.text($0, .quotation, 28...36, isWide ? paper.ink : top.ink, width: textBox.width)
      }, gap: 8)
    let headHeight = head.height > 0 ? head.height + 32 : 0
    let words = Column(fitting: isWide ? safe.height - headHeight : safe.height * 0.44) { column, scale in
      describe(book, subject, in: &column, width: textBox.width, scale: scale, on: sheet, paper)
    }
    if subject.options.showsQuote, book.quote == nil {
      sheet.remark("there is no quotation, since the book has no review that opens without a spoiler")
    }
    let coverRoom =
      isWide
      ? safe.columns(from: safe.x, to: bounds.width * 0.4)
      : safe.rows(from: safe.y + headHeight, to: safe.maxY - words.height - 56)
    var cover = sheet.feature(book, in: coverRoom.inset(x: 0, y: max(0, coverRoom.height - 900) / 2))
    if !isWide { cover = cover.offset(x: 0, y: -(cover.y - coverRoom.y) * 0.2) }
    let backdrop =
      isWide
      ? bounds.columns(from: 0, to: cover.maxX - cover.width * 0.22)
      : bounds.rows(from: 0, to: cover.maxY - cover.height * 0.2)
    if sheet.theme.glows {
      sheet.glowingGround(in: backdrop, at: (cover.midX, cover.midY))
    } else {
      sheet.ground(.mid, in: backdrop)
    }
    sheet.cover(book, at: cover)
    if isWide {
      let start = safe.midY - (headHeight + words.height) / 2
      head.put(on: sheet, in: textBox.rows(from: start, to: safe.maxY))
      words.put(on: sheet, in: textBox.rows(from: start + headHeight, to: safe.maxY))
    } else {
      head.put(on: sheet, in: textBox)
      words.put(on: sheet, in: textBox.rows(from: cover.maxY + 56, to: safe.maxY), anchor: 0.3)
    }
  }

  private static func describe(
    _ book: CollageBook, _ subject: Subject, in column: inout Column, width: Double, scale: Double, on sheet: Sheet,
    _ paper: Surface
  ) {
    column.add(stars: book.rating, size: 52 * scale, paper.accent)
    column.add(
      sheet.title(of: book, .heading, min(44, 76 * scale)...76 * scale, paper.ink, width: width, lines: 2),
      gap: 28 * scale)
    column.add(sheet.author(of: book, .label, 24...28, paper.accent, width: width), gap: 24 * scale)
    if subject.options.showsQuote, let quote = book.quote {
      column.add(
        sheet.text("“\(quote)”", .quotation, min(32, 48 * scale)...48 * scale, paper.ink, width: width, lines: 3),
        gap: 40 * scale)
    }
    let facts = [
      book.finishes(in: subject.caption.period).last.map { "Finished \($0.label)" }, book.pages?.counting("page"),
    ]
    column.add(
      sheet.text(facts.compactMap { $0 }.joined(separator: " · "), .small, 24...28, paper.quiet, width: width),
      gap: 40 * scale)
    column.add(subject.heading?.handle.map { sheet.text($0, .small, 24...28, paper.quiet, width: width) }, gap: 12)
  }
}
