import Books
import Platform

/// Tells from its first lines whether a file is YAML, and whether that YAML is about books.
///
/// Nearly any text is valid YAML, so the lines have to show its structure. A table never does: `Title: My books` may
/// stand above it, but its header and its rows are neither keys nor items.
struct YAMLDetection {
  private let lines: [YAMLLines.Line]
  /// The file's name without its folder and without ".gz".
  private let name: String

  init(head: [UInt8], name: String) {
    // The last line of a long file's head is cut short.
    var wholeLines = head[...]
    if head.count > ByteStream.chunkSize / 4, let end = head.lastIndex(of: .lineFeed) {
      wholeLines = head[..<end]
    }
    lines = YAMLLines(wholeLines).lines
    self.name = Path.fileExtension(of: name) == "gz" ? Path.stem(of: name) : Path.name(of: name)
  }

  /// A file that is named as YAML needs only to start like it, so that a mistake in it is reported as one of YAML.
  var isYAML: Bool {
    guard ["yaml", "yml"].contains(Path.fileExtension(of: name)) else { return hasOnlyYAMLLines && hasStructure }
    guard let first = lines.first else { return true }
    if first.key != nil, !first.isItem, lines.count > 1, !hasStructure { return hasOnlyYAMLLines }
    return Self.isYAML(first) || "[{?&!".contains(first.value.prefix(1))
  }

  /// Whether it is plainly a list of books, unlike a site's settings, its menu or a list of films.
  var isAboutBooks: Bool {
    let keys = lines.compactMap(\.key)
    let columns = keys.map { Column(heading: $0) ?? .unknown }
    if columns.contains(where: { $0.group == .isbn }) { return true }
    if lines.contains(where: { !$0.isIndented && $0.key == "books" && $0.value.isEmpty }) { return true }

    // Settings have one title at the top, which is the site's.
    let titlesAtTop = lines.count { line in
      !line.isIndented && !line.isItem && line.key.flatMap(Column.init(heading:)) == .title
    }
    if titlesAtTop == 1 { return false }
    if NoteWords.namesBooks(Path.stem(of: name)) { return true }

    guard !keys.contains(where: NoteWords.isKeyOfOtherThing) else { return false }
    let authorCount = columns.count(where: \.namesAuthor)
    if columns.contains(where: { $0.group == .title }) { return authorCount > 0 && hasEntries }
    return authorCount > 1 && columns.contains { $0.group == .rating || $0.group == .dates || $0 == .status }
  }

  /// Whether a title or an author starts an item or a document, or there are several titles.
  private var hasEntries: Bool {
    let naming = lines.filter { line in
      guard let column = line.key.flatMap(Column.init(heading:)) else { return false }
      return column == .title || column.namesAuthor
    }
    return naming.contains(where: \.isItem) || naming.count > 3
  }

  private static func isYAML(_ line: YAMLLines.Line) -> Bool {
    line.isItem || line.key != nil || line.isMarker || line.value == "]" || line.value == "}"
  }

  private var hasOnlyYAMLLines: Bool {
    guard let first = lines.first, Self.isYAML(first), !"[{<".contains((first.key ?? "-").prefix(1)) else {
      return false
    }
    return lines.allSatisfy { $0.isIndented || Self.isYAML($0) }
  }

  /// Whether it has a list, keys under a key, or the keys of one book.
  private var hasStructure: Bool {
    if lines.contains(where: \.isItem) { return true }
    for (line, next) in zip(lines, lines.dropFirst()) where line.key != nil && line.value.isEmpty {
      if next.isIndented, next.key != nil { return true }
    }
    if lines.allSatisfy({ $0.isMarker || $0.value.hasPrefix("[") || $0.value.hasPrefix("{") }) {
      return lines.contains { $0.key != nil }
    }

    // "Title: original,Author: name" is the header of a table.
    let plainKeys = lines.compactMap(\.key).filter { $0.pieces(between: ",;|\t").count == 1 }
    let columns = plainKeys.compactMap(Column.init(heading:))
    return columns.count > 1 && Column.canIdentifyBook(columns) && hasOnlyYAMLLines
  }
}
