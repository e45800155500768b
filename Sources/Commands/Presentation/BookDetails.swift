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
    lines.append("")
    lines += facts
    func texts(_ field: Field, _ title: String, _ winner: String?) -> [(String, String?)] {
      [(title, winner)] + otherTexts.filter { $0.field == field }.map { ("\(title) in \($0.record.source)", $0.text) }
    }
    let own = texts(.review, "Review", book.review) + texts(.notes, "Notes", book.notes)
    for (title, text) in own + [("Synopsis", book.description)] {
      if let text { lines += ["", Text(title, .cyan)] + wrap(text).map { Text($0) } }
    }
    return lines
  }

  private var facts: [Text] {
    let readings = book.readings.enumerated().map { "\($0.offset + 1). \($0.element)" }
    let lists = book.lists.map { "\($0.name) (#\(book.position(onList: $0.name) ?? 0))" }
    let rows: [[Text]] = [
      fact("Book", [String(book.id)]),
      fact("Your id", book.identifiers.filter { $0.scheme == .own }.map(\.value)),
      fact("Series", book.series.map(\.description)),
      fact("Year", [book.yearText]),
      fact("Genres", [joined(book.genres)]),
      book.rating.map { ["\(label("Rating"))\($0.text(asEmoji: emoji))"] } ?? [],
      fact("Average", [book.averageRating.map { "\($0) among other readers" }]),
      book.favorite ? ["\(label("Favourite"))\("♥", .red)"] : [],
      fact("Status", [book.status?.rawValue]),
      fact("Read", [book.readCount > 1 ? "\(book.readCount) times" : nil]),
      fact("Readings", readings),
      fact("Acquired", [book.acquired?.description]),
      fact("Added", [book.added?.description]),
      fact("Tags", [joined(book.tags)]),
      fact("Lists", [joined(lists)]),
      fact("Editions", editions),
      fact("Sources", [joined(book.sources)]),
      fact("Cover", [book.cover]),
      fact("PDF", [book.pdf]),
    ]
    return rows.flatMap { $0 }
  }

  private var editions: [String] {
    let shown = book.editions.prefix(10).map { edition in
      let parts = [
        edition.isbn.map { "ISBN \($0)" }, edition.publisher, edition.year?.description, edition.format,
        edition.pages?.counting("page"), edition.language,
      ]
      return joined(parts.compactMap { $0 })
    }
    let more = book.editions.count - shown.count
    return shown + (more > 0 ? ["and \(more.grouped) more, which --json lists"] : [])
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
