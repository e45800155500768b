import Books
import Exporters
import Platform

/// Writes and reads an entry of a manifest as a line of text, which `docs/formats.md` describes.
///
/// A line has seven cells between tabs. This one, with `|` for each tab, is for a CSV file of two books, and has no
/// recipe:
///
///     gothic.csv|tag-csv@ab12c|others+notes|512|9f86d081884c7d65||k3x9qa7b2m4c 5tw0d8e1hj6p
enum ManifestLine {
  /// The position of each cell in a line.
  private enum Cell {
    static let name: Int = 0
    static let job: Int = 1
    static let audience: Int = 2
    static let size: Int = 3
    static let hash: Int = 4
    static let recipe: Int = 5
    static let books: Int = 6
    static let count: Int = 7
  }

  private static let tab: UInt8 = UInt8(ascii: "\t")
  private static let lineBreak: UInt8 = UInt8(ascii: "\n")
  private static let backslash: UInt8 = UInt8(ascii: "\\")
  /// A tab is written as `\I` and a line break as `\J`, after the keys that give them with Ctrl.
  private static let escapeOffset: UInt8 = 64
  /// The last cell of a file whose books are not known.
  private static let unknownBooks: String = "?"

  // MARK: Writing

  static func append(_ entry: ManifestEntry, named name: String, to bytes: inout [UInt8]) {
    appendCell(name, to: &bytes)
    appendCell(jobText(of: entry.maker), to: &bytes)
    appendCell(text(of: entry.maker.audience), to: &bytes)
    appendCell(String(entry.digest.size), to: &bytes)
    appendCell(String(entry.digest.hash, radix: 16), to: &bytes)
    appendCell(entry.recipe, to: &bytes)

    bytes.put(text: entry.books?.text ?? unknownBooks)
    bytes.append(lineBreak)
  }

  /// Appends the escaped text and the tab after it.
  private static func appendCell(_ text: String, to bytes: inout [UInt8]) {
    bytes.put(text: text, where: needsEscape) { bytes, byte in
      let escaped = byte == backslash ? backslash : byte + escapeOffset
      bytes += [backslash, escaped]
    }
    bytes.append(tab)
  }

  private static func needsEscape(_ byte: UInt8) -> Bool { byte == tab || byte == backslash || byte == lineBreak }

  private static func jobText(of maker: Maker) -> String {
    guard let catalog = maker.catalog else { return maker.job }
    return maker.job + "@" + catalog
  }

  private static func text(of audience: Audience) -> String {
    var text = audience.isReader ? "reader" : "others"
    if !audience.isReader, audience.seesPrivateBooks { text += "+all" }
    if audience.seesNotes { text += "+notes" }
    if !audience.isReader, audience.seesHighlights { text += "+highlights" }
    return text
  }

  // MARK: Reading

  /// Returns nil for a line that is damaged, or whose name leads out of the folder.
  ///
  /// `makers` holds the makers of earlier lines, so that lines with the same job and audience share one.
  static func read(_ line: ArraySlice<UInt8>, makers: inout [String: Maker]) -> ListedFile? {
    let cells = line.split(separator: tab, omittingEmptySubsequences: false).map(unescaped)
    guard cells.count == Cell.count, isInsideFolder(cells[Cell.name]) else { return nil }
    guard let size = Int(cells[Cell.size]), let hash = UInt64(cells[Cell.hash], radix: 16) else { return nil }

    let makerText = cells[Cell.job] + " " + cells[Cell.audience]
    let maker = makers[makerText] ?? maker(job: cells[Cell.job], audience: cells[Cell.audience])
    makers[makerText] = maker

    let digest = FileDigest(size: size, hash: hash)
    let entry = ManifestEntry(maker: maker, digest: digest, books: books(cells[Cell.books]), recipe: cells[Cell.recipe])
    return ListedFile(name: cells[Cell.name], entry: entry)
  }

  /// Whether a name is a relative path with no empty part and no `..`. A manifest is outside data, and the files that
  /// it names may be removed.
  static func isInsideFolder(_ name: String) -> Bool {
    guard !name.has("\0") else { return false }
    let parts = name.utf8.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false)
    return parts.allSatisfy { part in !part.isEmpty && !part.elementsEqual("..".utf8) }
  }

  private static func maker(job jobText: String, audience audienceText: String) -> Maker {
    let audience = audience(audienceText)
    guard let (job, catalog) = jobText.cut(at: "@") else {
      return Maker(job: jobText, catalog: nil, audience: audience)
    }
    return Maker(job: job, catalog: catalog, audience: audience)
  }

  private static func audience(_ text: String) -> Audience {
    let seesNotes = text.includes("+notes")
    if text.hasPrefix("reader") { return .reader(seesNotes: seesNotes) }
    return .others(
      seesPrivateBooks: text.includes("+all"), seesNotes: seesNotes, seesHighlights: text.includes("+highlights"))
  }

  private static func books(_ text: String) -> BookKeyList? {
    // An escaped tab or line break must not be written back as it is.
    guard text != unknownBooks, !text.has("\t"), !text.has("\n") else { return nil }
    return BookKeyList(text: text)
  }

  private static func unescaped(_ cell: ArraySlice<UInt8>) -> String {
    guard cell.contains(backslash) else { return String(decoding: cell, as: UTF8.self) }

    var bytes: [UInt8] = []
    var rest = cell
    while let byte = rest.popFirst() {
      if byte == backslash, let escaped = rest.popFirst() {
        let original = escaped == backslash ? backslash : escaped &- escapeOffset
        bytes.append(original)
      } else {
        bytes.append(byte)
      }
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}
