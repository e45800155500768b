import Books

/// A table in which no heading names the titles. Its cells show whether it has a header at all, and how to read it.
///
/// Under "Kirja, Kirjailija" the advice is `--map Kirja=title --map Kirjailija=author`. If the first row is "Emma, Jane
/// Austen, 4", that row is a book, and the advice is `--map A=title --map B=author`.
struct UnknownTable {
  /// The first row that is as wide as the table. Any above it are titles or notes.
  let firstRow: TableRow
  private let laterRows: [TableRow]
  /// What the later rows hold, by the place of the column.
  private var kinds: [CellKind] = []

  private static let headingsInMessage: Int = 8

  /// Nil if there are no rows.
  init?(_ rows: [TableRow]) {
    let mostCells = rows.map(\.cells.count).max() ?? 0
    guard let first = rows.firstIndex(where: { $0.cells.count >= min(2, mostCells) }) else { return nil }
    firstRow = rows[first]
    laterRows = Array(rows[(first + 1)...].prefix(TableHeader.rowsSearched))

    let width = min(Limits.columns, rows.map(\.width).max() ?? 0)
    kinds = (0..<width).map { CellKind(of: laterTexts(at: $0)) }
  }

  /// Whether the first row is unlike those below it. In doubt it is a book, so that none is lost.
  var hasHeader: Bool {
    var signsOfHeader = 0
    var signsOfBook = 0
    for cell in firstRow.cells where cell.index < kinds.count {
      let kind = CellKind(of: [cell.text])
      let isRepeated = laterTexts(at: cell.index).contains(cell.text)

      if isRepeated || (kind != .text && kind == kinds[cell.index]) || [.numbers, .dates, .isbns].contains(kind) {
        signsOfBook += 1
      } else if Column(heading: cell.text) != nil || ![.text, .empty].contains(kinds[cell.index]) {
        signsOfHeader += 1
      }
    }
    return signsOfHeader > signsOfBook
  }

  /// Why the table is refused, and the options that would read it.
  var refusalCause: String {
    var shown = firstRow.cells.prefix(Self.headingsInMessage).map(\.text.quotedForMessage).joined(separator: ", ")
    if firstRow.cells.count > Self.headingsInMessage {
      shown += ", …"
    }

    let finding = "no title or ISBN column among \(shown)"
    guard let options else { return finding + "; add a header row that has one" }
    if hasHeader { return finding + "; name the columns, as in \(options)" }
    return finding + "; add a header row, or name the columns by letter, as in \(options)"
  }

  /// The options for the columns that seem to hold the titles and the authors. Nil if none has words.
  var options: String? {
    let texts = kinds.indices.filter { kinds[$0].isText || (kinds[$0] == .empty && firstRow.hasValue(at: $0)) }
    let author = columnOfAuthors(among: texts)
    let others = texts.filter { $0 != author }
    guard let title = others.first(where: isMostlyDistinct) ?? others.first else { return nil }

    var options = [option(reading: title, as: "title")]
    if let author {
      options.append(option(reading: author, as: "author"))
    }
    return options.joined(separator: " ")
  }

  /// Titles such as "Jane Eyre" look like names too, so it is the column in which most do, or else the second.
  private func columnOfAuthors(among columns: [Int]) -> Int? {
    guard columns.count > 1 else { return nil }

    let counts = columns.map { laterTexts(at: $0).count(where: \.looksLikeNames) }
    guard let most = counts.max(), 2 * most >= laterRows.count else { return nil }
    return columns[counts.dropFirst().firstIndex(of: most) ?? 0]
  }

  private func isMostlyDistinct(_ index: Int) -> Bool {
    2 * Set(laterTexts(at: index)).count > laterRows.count
  }

  private func option(reading index: Int, as field: String) -> String {
    let heading = hasHeader ? firstRow.value(at: index)?.text.tidied : nil
    return ListColumn.option(toRead: heading ?? TableCell.letters(of: index), as: field)
  }

  private func laterTexts(at index: Int) -> [String] {
    laterRows.compactMap { $0.value(at: index)?.text }
  }
}
