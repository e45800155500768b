import Books
import Exporters
import Platform

/// An entry of a manifest as a line of text. `docs/formats.md` describes its seven cells.
enum ManifestLine {
  private static let tab: UInt8 = UInt8(ascii: "\t")
  private static let backslash: UInt8 = UInt8(ascii: "\\")
  private static let unknown: String = "?"

  static func append(_ entry: ManifestEntry, named name: String, to bytes: inout [UInt8]) {
    let cells = [
      name, entry.maker.job + (entry.maker.catalog.map { "@" + $0 } ?? ""), text(of: entry.maker.audience),
      String(entry.digest.size), String(entry.digest.hash, radix: 16), entry.recipe,
    ]
    for cell in cells {
      bytes.put(text: cell, where: { $0 == tab || $0 == backslash || $0 == UInt8(ascii: "\n") }) { bytes, special in
        bytes += [backslash, special == backslash ? backslash : special + escapeOffset]
      }
      bytes.append(tab)
    }
    if let books = entry.books {
      bytes.put(each: books, separator: " ") { $0.put(text: $1.text) }
    } else {
      bytes.put(text: unknown)
    }
    bytes.put("\n")
  }

  /// Nil for a line that is damaged, or whose name leads out of the folder. `makers` are those of earlier lines.
  static func read(_ line: ArraySlice<UInt8>, makers: inout [String: Maker]) -> (name: String, entry: ManifestEntry)? {
    let cells = line.split(separator: tab, omittingEmptySubsequences: false).map(unescaped)
    guard cells.count == 7, isInsideFolder(cells[0]), let size = Int(cells[3]), let hash = UInt64(cells[4], radix: 16)
    else { return nil }
    let makerText = cells[1] + " " + cells[2]
    let maker = makers[makerText] ?? maker(job: cells[1], audience: cells[2])
    makers[makerText] = maker
    let books = cells[6] == unknown ? nil : cells[6].pieces(between: " ").compactMap { BookKey(text: $0) }
    let digest = FileDigest(size: size, hash: hash)
    return (cells[0], ManifestEntry(maker: maker, digest: digest, books: books, recipe: cells[5]))
  }

  static func isInsideFolder(_ name: String) -> Bool {
    let parts = name.utf8.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false)
    return !name.has("\0") && !parts.contains { $0.isEmpty || $0.elementsEqual("..".utf8) }
  }

  private static func text(of audience: Audience) -> String {
    var text = audience.isReader ? "reader" : "others"
    if !audience.isReader, audience.seesPrivateBooks { text += "+all" }
    if audience.seesNotes { text += "+notes" }
    return text
  }

  private static func maker(job: String, audience text: String) -> Maker {
    let seesNotes = text.includes("+notes")
    let audience: Audience =
      text.hasPrefix("reader")
      ? .reader(seesNotes: seesNotes) : .others(seesPrivateBooks: text.includes("+all"), seesNotes: seesNotes)
    let parts = job.cut(at: "@")
    return Maker(job: parts?.before ?? job, catalog: parts?.after, audience: audience)
  }

  /// A tab is written as `\I` and a line break as `\J`, after their keys with Ctrl.
  private static let escapeOffset: UInt8 = 64

  private static func unescaped(_ cell: ArraySlice<UInt8>) -> String {
    guard cell.contains(backslash) else { return String(decoding: cell, as: UTF8.self) }
    var bytes: [UInt8] = []
    var rest = cell
    while let byte = rest.popFirst() {
      guard byte == backslash, let next = rest.popFirst() else {
        bytes.append(byte)
        continue
      }
      bytes.append(next == backslash ? backslash : next &- escapeOffset)
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}
