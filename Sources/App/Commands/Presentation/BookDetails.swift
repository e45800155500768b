import Books
import Pipeline
import Platform

/// All about one book, as `show` prints it.
struct BookDetails {
  let book: Book
  let otherTexts: [OtherText]
  let emoji: Bool
  /// Nil leaves lines as long as they are.
  let width: Int?

  private static let labelWidth: Int = 10

  var lines: [Text] {
    var lines = wrap(book.displayTitle).map { Text($0, .bold) }
    if !book.contributors.isEmpty { lines += wrap("by " + joined(book.contributors)).map { Text($0) } }
    lines += [""] + fact("Book", [String(book.id)])
    lines += fact("Your id", book.identifiers.filter { $0.scheme == .own }.map(\.value))
    var paragraphs: [Text] = []
    for field in Self.fields {
      if field == .coverFile { lines += fact("Editions", editions) + fact("Sources", [joined(book.sources)]) }
      switch field.row.look {
      case nil: break
      case .line(let name): lines += line(name, of: field)
      case .lines(let name):
        lines += fact(name, field == .readings ? readings : book[field]?.items ?? [])
      case .paragraph(let name):
        let others: [(String, String?)] = otherTexts.filter { $0.field == field }.map {
          ("\(name) in \($0.record.source)", $0.text)
        }
        for case (let title, let text?) in [(name, Edit(field, asIn: book).text)] + others {
          var review = Review(marked: text)
          let warning = field == .review && review.isSpoiler ? " (spoilers)" : ""
          review.isSpoiler = false
          paragraphs +=
            ["", Text(title + warning, .cyan)] + wrap(warning.isEmpty ? text : review.marked).map { Text($0) }
        }
      }
    }
    return lines + paragraphs
  }

  private static let fields: [Field] = Field.ofBook(startingWith: [
    .series, .year, .genres, .rating, .averageRating, .favorite, .status, .readCount, .readings, .acquired, .added,
    .tags, .lists, .isPrivate, .coverFile,
  ])

  private func line(_ name: String, of field: Field) -> [Text] {
    switch (field, book[field]) {
    case (_, nil): []
    case (.genres, let value?) where book.isGenreGuessed: fact(name, [joined(value.items) + " (a guess)"])
    case (.isPrivate, _):
      fact(name, [book.privateTags.isEmpty ? "yes" : "yes, by the tag " + book.privateTags.joined(separator: ", ")])
    case (.year, _): fact(name, [book.yearText])
    case (.averageRating, let value?): fact(name, ["\(value.text) among other readers"])
    case (.readCount, _): fact(name, [book.readCount > 1 ? "\(book.readCount) times" : nil])
    case (.favorite, _): ["\(label(name))\("♥", .red)"]
    case (_, .rating(let rating)): ["\(label(name))\(rating.text(asEmoji: emoji))"]
    case (_, let value?): fact(name, [joined(value.items)])
    }
  }

  private var readings: [String] {
    zip(1..., book.readings).map { number, reading in
      guard let end = reading.finished, !book.hasFinished(reading) else { return "\(number). \(reading)" }
      return "\(number). " + (reading.started.map { "started \($0), " } ?? "") + "abandoned \(end)"
    }
  }

  private var editions: [String] {
    let more = book.editions.count - 10
    return book.editions.prefix(10).map(\.description)
      + (more > 0 ? ["and \(more.grouped) more, which --json lists"] : [])
  }

  /// Each value starts a line.
  private func fact(_ name: String, _ values: [String?]) -> [Text] {
    values.compactMap { $0 }.filter { !$0.isEmpty }.flatMap { wrap($0, indent: Self.labelWidth) }.enumerated()
      .map { "\(label($0.offset == 0 ? name : ""))\($0.element)" }
  }

  private func label(_ name: String) -> Text { "\(name, .cyan)\(Text.spaces(Self.labelWidth - name.count))" }
  private func wrap(_ text: String, indent: Int = 0) -> [String] {
    width.map { text.wrapped(to: $0 - indent) } ?? text.lines
  }
  private func joined(_ values: [some CustomStringConvertible]) -> String {
    values.map(\.description).joined(separator: ", ")
  }
}
