import Books
import Platform

/// A reading list in CommonMark, to paste into a blog. Each book is a line, with its review and any notes quoted below.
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
    putQuote(Self.quotedBlocks(of: book), indent: indent, to: &output)
  }

  package func finish(_ output: inout [UInt8]) { output.put(text: Self.closing) }

  /// Writes a line such as "**Emma** by Jane Austen (1815) · ★★★★ · read 4 March 2019".
  private func putSummary(of book: Book, to output: inout [UInt8]) {
    output.put("**")
    output.put(markdown: book.displayTitle)
    output.put("**")
    if let byline = book.byline {
      output.put(markdown: " by " + byline)
    }
    if let year = book.yearText {
      output.put(text: " (\(year))")
    }

    let ratingAndProgress = [book.rating?.starSigns, Self.progress(of: book)].compactMap { $0 }
    for detail in book.series.map(\.description) + ratingAndProgress {
      output.put(markdown: " · " + detail)
    }
    if let link = book.pdfLink {
      output.put(text: " · [PDF](\(link.address))")
    }
    output.put("\n")
  }

  /// A part of the quotation under a book.
  private enum Block {
    case paragraph(lines: [String])
    /// HTML, since Markdown has no way to fold a spoiler away.
    case tag(String)
  }

  /// The review, the notes, the extras and the highlights.
  private static func quotedBlocks(of book: Book) -> [Block] {
    func paragraphs(of text: String) -> [Block] { text.paragraphs.map(Block.paragraph) }

    var blocks: [Block] = []
    for passage in book.wholeReview?.displayedPassages ?? [] {
      if passage.isSpoiler {
        blocks.append(.tag("<details><summary>Spoiler</summary>"))
        blocks += paragraphs(of: passage.text)
        blocks.append(.tag("</details>"))
      } else {
        blocks += paragraphs(of: passage.text)
      }
    }
    if let notes = book.notes {
      blocks += paragraphs(of: "Note: " + notes)
    }
    blocks += paragraphs(of: book.extras.map(\.description).joined(separator: "\n"))
    for highlight in book.highlights {
      if !highlight.text.isEmpty {
        blocks += paragraphs(of: "“\(highlight.text)”")
      }
      if let note = highlight.note {
        blocks += paragraphs(of: "Note: " + note)
      }
    }
    return blocks
  }

  private func putQuote(_ blocks: [Block], indent: String, to output: inout [UInt8]) {
    for (index, block) in blocks.enumerated() {
      if index > 0 {
        output.put(text: indent + ">\n")
      }
      switch block {
      case .tag(let html):
        output.put(text: indent + "> " + html)
      case .paragraph(let lines):
        // Two spaces at the end of a line keep the break.
        output.put(each: lines, separator: "  \n") { output, line in
          output.put(text: indent + "> ")
          output.put(markdownLine: line)
        }
      }
      output.put("\n")
    }
  }

  /// "read 4 March 2019" for a finished book with a date, and otherwise the status, such as "to read".
  private static func progress(of book: Book) -> String? {
    let mayBeRead = book.status == .read || book.status == nil
    if mayBeRead, let date = book.lastRead { return "read " + date.label }
    return book.status?.label.lowercased()
  }
}
