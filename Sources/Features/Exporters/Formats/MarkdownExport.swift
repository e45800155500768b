import Books
import Platform

/// A reading list in CommonMark, to paste into a blog.
package struct MarkdownExport: BookEncoder {
  static let closing: String = "\n<!-- Made with shelfie -->\n"

  private let title: String
  private let isNumbered: Bool
  private var count: Int = 0

  package init(title: String, isNumbered: Bool = false) {
    self.title = title
    self.isNumbered = isNumbered
  }

  package func start(_ output: inout [UInt8]) {
    output.put("# ")
    output.put(markdown: title)
    output.put("\n\n")
  }

  package mutating func add(_ shown: ShownBook, to output: inout [UInt8]) {
    let book = shown.book
    count += 1
    let marker = isNumbered ? "\(count). " : "- "
    output.put(text: marker)
    putSummary(of: book, to: &output)
    let indent = String(repeating: " ", count: marker.utf8.count)
    var blocks = (book.wholeReview?.folds ?? []).flatMap { passage in
      let text = passage.text.paragraphs.map(Block.text)
      return passage.isSpoiler ? [.tag("<details><summary>Spoiler</summary>")] + text + [.tag("</details>")] : text
    }
    let texts: [String?] = [book.notes.map { "Note: " + $0 }, book.extras.map(\.description).joined(separator: "\n")]
    blocks += texts.flatMap { $0?.paragraphs ?? [] }.map(Block.text)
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
      + [book.rating?.starSigns, Self.progress(of: book)].compactMap({ $0 })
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

  private static func progress(of book: Book) -> String? {
    guard book.status == .read || book.status == nil, let date = book.lastRead else {
      return book.status?.label.lowercased()
    }
    return "read " + date.label
  }
}
