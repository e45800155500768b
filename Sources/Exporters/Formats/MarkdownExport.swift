import Books
import Platform

/// A reading list in CommonMark, to paste into a blog.
package struct MarkdownExport: BookEncoder {
  static let closing: String = "\n<!-- Made with shelfie -->\n"

  private let title: String
  private let isNumbered: Bool
  private let includesNotes: Bool
  private var count: Int = 0

  package init(title: String, isNumbered: Bool = false, includesNotes: Bool = false) {
    self.title = title
    self.isNumbered = isNumbered
    self.includesNotes = includesNotes
  }

  package func start(_ output: inout [UInt8]) {
    output.put("# ")
    output.put(markdown: title)
    output.put("\n\n")
  }

  package mutating func add(_ book: Book, to output: inout [UInt8]) {
    count += 1
    let marker = isNumbered ? "\(count). " : "- "
    output.put(text: marker)
    putSummary(of: book, to: &output)
    let indent = String(repeating: " ", count: marker.utf8.count)
    var blocks = (book.wholeReview?.folds ?? []).flatMap { passage in
      let text = passage.text.paragraphs.map(Block.text)
      return passage.isSpoiler ? [.tag("<details><summary>Spoiler</summary>")] + text + [.tag("</details>")] : text
    }
    if includesNotes {
      let texts: [String?] = [book.notes.map { "Note: " + $0 }, book.extras.map(\.description).joined(separator: "\n")]
      blocks += texts.flatMap { $0?.paragraphs ?? [] }.map(Block.text)
    }
    putQuote(blocks, indent: indent, to: &output)
  }

  package func finish(_ output: inout [UInt8]) { output.put(text: Self.closing) }

  private func putSummary(of book: Book, to output: inout [UInt8]) {
    output.put("**")
    output.put(markdown: book.displayTitle)
    output.put("**")
    if let byline = book.byline { output.put(markdown: " by " + byline) }
    if let year = book.yearText { output.put(text: " (\(year))") }
    for detail in book.series.map(\.description)
      + [book.rating.map(Self.stars), Self.progress(of: book)].compactMap({ $0 })
    {
      output.put(markdown: " · " + detail)
    }
    if let link = book.pdfLink { output.put(text: " · [PDF](\(link.address))") }
    output.put("\n")
  }

  private enum Block {
    case text([String])
    /// HTML, since Markdown has no way to fold.
    case tag(String)
  }

  private func putQuote(_ blocks: [Block], indent: String, to output: inout [UInt8]) {
    for (index, block) in blocks.enumerated() {
      if index > 0 { output.put(text: indent + ">\n") }
      switch block {
      case .tag(let html): output.put(text: indent + "> " + html)
      case .text(let lines):
        // Two spaces at the end of a line keep the break.
        output.put(each: lines, separator: "  \n") { output, line in
          output.put(text: indent + "> ")
          output.put(markdownLine: line)
        }
      }
      output.put("\n")
    }
  }

  private static func stars(_ rating: Rating) -> String {
    guard let part = [0: "", 25: "¼", 50: "½", 75: "¾"][rating.hundredths % 100] else { return "\(rating) ★" }
    return String(repeating: "★", count: rating.hundredths / 100) + part
  }

  private static func progress(of book: Book) -> String? {
    guard book.status == .read || book.status == nil, let date = book.lastRead else {
      return book.status?.label.lowercased()
    }
    return "read " + date.label
  }
}

extension [UInt8] {
  /// Braces are among the marks because blog engines read them as template code.
  private static let markdownMarks: [Bool] = (0...255).map { $0 < 0x20 || #"\`*_[]{}<>&#|~$"#.utf8.contains($0) }

  /// Text within a line, with nothing in it left to be read as markup.
  fileprivate mutating func put(markdown text: String) {
    let marks = Self.markdownMarks
    put(text: text, where: { marks[Int($0)] }) { output, byte in
      switch byte {
      case ..<0x20: output.put(" ")
      case UInt8(ascii: "<"): output.put("&lt;")
      case UInt8(ascii: ">"): output.put("&gt;")
      case UInt8(ascii: "&"): output.put("&amp;")
      default: output += [UInt8(ascii: "\\"), byte]
      }
    }
  }

  /// Text that starts a line, where "- ", "1." and "===" are markup too.
  fileprivate mutating func put(markdownLine line: String) {
    let digits = line.utf8.prefix(while: \.isDigit)
    let rest = line.utf8.dropFirst(digits.count)
    append(contentsOf: digits)
    if let next = rest.first, (digits.isEmpty ? "-+=" : ".)").utf8.contains(next) { put("\\") }
    put(markdown: String(decoding: rest, as: UTF8.self))
  }
}
