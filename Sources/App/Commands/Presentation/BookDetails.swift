import Books
import Pipeline
import Platform

/// All about one book, as `show` prints it.
///
/// The title and the authors come first, then a labelled line for each short field, and last a paragraph for each long
/// text. Each field's row in the table of fields gives its label and says which of these it gets.
struct BookDetails {
  let book: Book
  let otherTexts: [OtherText]
  let firstHighlightNumber: Int
  let emoji: Bool
  /// Nil leaves lines as long as they are.
  let width: Int?

  private static let labelWidth: Int = 10
  private static let mostEditionsShown: Int = 10
  private static let mostHighlightsShown: Int = 10
  private static let fields: [Field] = Field.ofBook(startingWith: [
    .series, .year, .genres, .rating, .averageRating, .favorite, .status, .readCount, .readings, .minutesRead,
    .lengthMinutes, .acquired, .added,
    .tags, .lists, .isPrivate, .coverFile,
  ])

  var lines: [Text] {
    var lines = heading
    lines.append("")
    lines += labelled("Book", [String(book.id)])
    let ownIDs = book.identifiers.filter { $0.scheme == .own }
    lines += labelled("Your id", ownIDs.map(\.value))

    var paragraphs: [Text] = []
    for field in Self.fields {
      // Editions and sources have no label in the table of fields. They go just before the cover.
      if field == .coverFile {
        lines += labelled("Editions", editions)
        lines += labelled("Sources", [joined(book.sources)])
      }
      switch field.row.look {
      case nil: break
      case .line(let name): lines += line(name, of: field)
      case .lines(let name): lines += labelled(name, items(of: field))
      case .paragraph(let name): paragraphs += self.paragraphs(name, of: field)
      }
    }
    return lines + paragraphs + highlights
  }

  private var heading: [Text] {
    var lines = wrap(book.displayTitle).map { Text($0, .bold) }
    if !book.contributors.isEmpty {
      lines += wrap("by " + joined(book.contributors)).map { Text($0) }
    }
    return lines
  }

  // MARK: Short fields

  private func line(_ name: String, of field: Field) -> [Text] {
    guard let value = book[field] else { return [] }
    switch field {
    case .genres where book.isGenreGuessed:
      return labelled(name, [joined(value.items) + " (a guess)"])
    case .isPrivate where book.privateTags.isEmpty:
      return labelled(name, ["yes"])
    case .isPrivate:
      return labelled(name, ["yes, by the tag " + joined(book.privateTags)])
    case .year:
      guard let year = book.yearText else { return [] }
      return labelled(name, [year])
    case .averageRating:
      return labelled(name, ["\(value.text) among other readers"])
    case .readCount:
      guard book.readCount > 1 else { return [] }
      return labelled(name, ["\(book.readCount) times"])
    case .minutesRead, .lengthMinutes:
      guard case .number(let minutes) = value else { return [] }
      return labelled(name, [LooseLength.text(ofMinutes: minutes)])
    case .favorite:
      return ["\(label(name))\("♥", .red)"]
    default:
      if case .rating(let rating) = value { return ["\(label(name))\(rating.text(asEmoji: emoji))"] }
      return labelled(name, [joined(value.items)])
    }
  }

  private func items(of field: Field) -> [String] {
    guard field == .readings else { return book[field]?.items ?? [] }
    return book.readings.enumerated().map { index, reading in
      "\(index + 1). \(describe(reading))"
    }
  }

  private func describe(_ reading: Reading) -> String {
    guard let end = reading.finished, !book.hasFinished(reading) else { return "\(reading)" }
    guard let start = reading.started else { return "abandoned \(end)" }
    return "started \(start), abandoned \(end)"
  }

  private var editions: [String] {
    var lines = book.editions.prefix(Self.mostEditionsShown).map(\.description)
    let unlisted = book.editions.count - Self.mostEditionsShown
    if unlisted > 0 {
      lines.append("and \(unlisted.grouped) more, which --json lists")
    }
    return lines
  }

  // MARK: Long texts

  /// The book's own text for a field, and then the texts that its other records have.
  private func paragraphs(_ name: String, of field: Field) -> [Text] {
    var lines: [Text] = []
    if let text = Edit(field, asIn: book).text {
      lines += paragraph(text, titled: name, field: field)
    }
    for other in otherTexts where other.field == field {
      lines += paragraph(other.text, titled: "\(name) in \(other.record.source)", field: field)
    }
    return lines
  }

  /// A review that is a spoiler as a whole says so in its title, in place of the marks around its text.
  private func paragraph(_ text: String, titled title: String, field: Field) -> [Text] {
    var title = title
    var body = text
    var review = Review(marked: text)
    if field == .review, review.isSpoiler {
      review.isSpoiler = false
      title += " (spoilers)"
      body = review.marked
    }
    return ["", Text(title, .cyan)] + wrap(body).map { Text($0) }
  }

  private var highlights: [Text] {
    guard !book.highlights.isEmpty else { return [] }

    var lines: [Text] = ["", Text("Highlights", .cyan)]
    for (index, highlight) in book.highlights.prefix(Self.mostHighlightsShown).enumerated() {
      lines += highlight.lines(number: firstHighlightNumber + index, width: width)
    }
    let unlisted = book.highlights.count - Self.mostHighlightsShown
    if unlisted > 0 {
      lines.append("and \(unlisted.grouped) more, which `shelfie highlights \(book.id)` lists")
    }
    return lines
  }

  // MARK: Layout

  /// Each value that is not empty starts a line. Only the first line has the label.
  private func labelled(_ name: String, _ values: [String]) -> [Text] {
    var lines: [Text] = []
    for value in values where !value.isEmpty {
      for part in wrap(value, indent: Self.labelWidth) {
        let margin = label(lines.isEmpty ? name : "")
        lines.append("\(margin)\(part)")
      }
    }
    return lines
  }

  private func label(_ name: String) -> Text { "\(name, .cyan)\(Text.spaces(Self.labelWidth - name.count))" }

  private func wrap(_ text: String, indent: Int = 0) -> [String] {
    guard let width else { return text.lines }
    return text.wrapped(to: width - indent)
  }

  private func joined(_ values: [some CustomStringConvertible]) -> String {
    values.map(\.description).joined(separator: ", ")
  }
}
