import Books
import Imaging

/// The card of one book. Its large cover overlaps the edge of a coloured panel. On the paper below it, or to its right
/// in a wide picture, are its stars, title and author, the opening of its review, and when it was finished.
struct SingleCard {
  private static let tallestCover: Double = 900

  private let book: CollageBook
  private let content: PictureContent
  private let sheet: Sheet

  static func draw(_ content: PictureContent, on sheet: Sheet) {
    guard let book = content.books.first else { return }
    if content.options.showsQuote, book.quote == nil {
      sheet.remark("there is no quotation, since the book has no review that opens without a spoiler")
    }

    let card = SingleCard(book: book, content: content, sheet: sheet)
    let paper = sheet.background(.paper)
    if sheet.format.isWide {
      card.drawSideBySide(paper)
    } else {
      card.drawStacked(paper)
    }
  }

  /// The cover is on the left, and the header and the details are on the right.
  private func drawSideBySide(_ paper: Surface) {
    let safe = sheet.safe
    let bounds = sheet.bounds
    let textBox = safe.columns(from: bounds.width * 0.44, to: safe.maxX)
    let header = header(width: textBox.width, titleColor: paper.accent, subtitleColor: paper.ink)
    let headerHeight = Self.heightWithGap(of: header)
    let details = details(width: textBox.width, fitting: safe.height - headerHeight, paper)

    let coverRoom = safe.columns(from: safe.x, to: bounds.width * 0.4)
    let cover = sheet.featuredPlace(for: book, in: coverRoom.limited(toHeight: Self.tallestCover))
    putCover(at: cover, onPanel: bounds.columns(from: 0, to: cover.maxX - cover.width * 0.22))

    let top = safe.midY - (headerHeight + details.height) / 2
    header.put(on: sheet, in: textBox.rows(from: top, to: safe.maxY))
    details.put(on: sheet, in: textBox.rows(from: top + headerHeight, to: safe.maxY))
  }

  /// From the top: the header, the cover and the details.
  private func drawStacked(_ paper: Surface) {
    let safe = sheet.safe
    let textBox = safe.inset(x: 48, y: 0)
    let panelInk = sheet.theme[.mid].ink
    let header = header(width: textBox.width, titleColor: panelInk, subtitleColor: panelInk)
    let details = details(width: textBox.width, fitting: safe.height * 0.44, paper)

    let gapBelowCover = 56.0
    let coverTop = safe.y + Self.heightWithGap(of: header)
    let coverRoom = safe.rows(from: coverTop, to: safe.maxY - details.height - gapBelowCover)
    var cover = sheet.featuredPlace(for: book, in: coverRoom.limited(toHeight: Self.tallestCover))
    // A cover that is smaller than its room sits a little above the middle.
    cover.y -= (cover.y - coverRoom.y) * 0.2
    putCover(at: cover, onPanel: sheet.bounds.rows(from: 0, to: cover.maxY - cover.height * 0.2))

    header.put(on: sheet, in: textBox)
    details.put(on: sheet, in: textBox.rows(from: cover.maxY + gapBelowCover, to: safe.maxY), anchor: 0.3)
  }

  private func putCover(at cover: Rect, onPanel panel: Rect) {
    if sheet.theme.glows {
      sheet.glowingBackground(in: panel, at: cover.center)
    } else {
      sheet.background(.mid, in: panel)
    }
    sheet.cover(book, at: cover)
  }

  /// The picture's title, if it adds anything, and its subtitle.
  private func header(width: Double, titleColor: Color, subtitleColor: Color) -> Column {
    var column = Column()
    guard let heading = content.heading else { return column }

    let caption = content.caption
    let namesGroupOrPeriod = !caption.hasDefaultTitle || caption.period != nil
    if namesGroupOrPeriod, !caption.isSearch, heading.title != book.title {
      column.add(sheet.text(heading.title, .subheading, 36...56, titleColor, width: width))
    }
    if let subtitle = heading.subtitle {
      column.add(sheet.text(subtitle, .quotation, 28...36, subtitleColor, width: width), gap: 8)
    }
    return column
  }

  private static func heightWithGap(of header: Column) -> Double {
    guard header.height > 0 else { return 0 }
    return header.height + 32
  }

  private func details(width: Double, fitting height: Double, _ paper: Surface) -> Column {
    Column(fitting: height) { column, scale in
      column.add(stars: book.rating, size: 52 * scale, paper.accent)

      let titleSizes = min(44, 76 * scale)...76 * scale
      column.add(sheet.title(of: book, .heading, titleSizes, paper.ink, width: width, lines: 2), gap: 28 * scale)
      column.add(sheet.author(of: book, .label, 24...28, paper.accent, width: width), gap: 24 * scale)

      if content.options.showsQuote, let quote = book.quote {
        let quoteSizes = min(32, 48 * scale)...48 * scale
        let quotation = sheet.text("“\(quote)”", .quotation, quoteSizes, paper.ink, width: width, lines: 3)
        column.add(quotation, gap: 40 * scale)
      }

      column.add(sheet.text(facts, .small, 24...28, paper.quiet, width: width), gap: 40 * scale)
      if let handle = content.heading?.handle {
        column.add(sheet.text(handle, .small, 24...28, paper.quiet, width: width), gap: 12)
      }
    }
  }

  /// When the book was finished and how many pages it has, as far as those are known.
  private var facts: String {
    var facts: [String] = []
    if let date = book.finishes(in: content.caption.period).last {
      facts.append("Finished \(date.label)")
    }
    if let pages = book.pages {
      facts.append(pages.counting("page"))
    }
    return facts.joined(separator: " · ")
  }
}
