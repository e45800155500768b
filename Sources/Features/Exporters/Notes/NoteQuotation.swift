import Books
import Platform

/// One highlight as a note has it. Its id is a hash of its lines, and is also what Obsidian links to.
///
///     > The road was white.
///     >
///     > — location 55-56 · 23 February 2020 ^h1a2b3c4d
struct NoteQuotation {
  private static let startOfID: String = " ^h"
  private static let idLength: Int = 8

  let id: String
  /// The last line ends in the id.
  let lines: [String]

  init(_ highlight: Highlight) {
    var paragraphs = highlight.text.paragraphs.map { lines in lines.map(BookNote.escaped) }
    if let note = highlight.note {
      paragraphs += ("Note: " + note).paragraphs.map { lines in lines.map(BookNote.escaped) }
    }
    if let whereAndWhen = highlight.whereAndWhen {
      paragraphs.append([BookNote.escaped("— " + whereAndWhen)])
    }

    var lines = paragraphs.joined(separator: [""]).map { ("> " + $0).stripped }
    id = Self.hash(of: lines)
    lines.append((lines.popLast() ?? ">") + Self.startOfID + id)
    self.lines = lines
  }

  /// Nil unless the last line ends in an id.
  init?(lines: [String]) {
    guard let last = lines.last?.stripped, last.dropLast(Self.idLength).hasSuffix(Self.startOfID) else { return nil }
    id = String(last.suffix(Self.idLength))
    self.lines = lines
  }

  var isEditedByReader: Bool {
    var bare = lines.map(\.stripped)
    let last = bare.popLast() ?? ""
    bare.append(String(last.dropLast(Self.startOfID.count + Self.idLength)))
    return Self.hash(of: bare) != id
  }

  private static func hash(of lines: [String]) -> String {
    String(SHA256.hex(of: lines.joined(separator: "\n")).prefix(idLength))
  }
}
