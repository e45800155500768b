import Books
import Platform

/// The files in folders and archives that an import leaves out, and that the reader might expect it to take.
package struct PassedOver: Sendable {
  private static let mostNamed: Int = 3

  package internal(set) var ebooks: Int = 0
  /// Markdown notes on books.
  package internal(set) var notes: Int = 0
  /// YAML that is about something else, and the other files of a vault or a site whose notes are taken.
  var otherFiles: [String] = []

  /// What takes them, such as "--ebooks takes its 4 EPUBs", for a folder that gave nothing else.
  package var advice: [String] {
    var advice: [String] = []
    if ebooks > 0 { advice.append("--ebooks takes its \(ebooks.counting("EPUB"))") }
    if notes > 0 { advice.append("--markdown takes its \(notes.counting("note")) on books") }
    if !otherFiles.isEmpty { advice.append(lineOnOtherFiles) }
    return advice
  }

  /// The lines of an import's report.
  package var lines: [String] {
    var lines: [String] = []
    if ebooks > 0 { lines.append("\(ebooks.counting("EPUB")) passed over; --ebooks takes them") }
    if notes > 0 { lines.append("\(notes.counting("note")) on books passed over; --markdown takes them") }
    if !otherFiles.isEmpty { lines.append(lineOnOtherFiles) }
    return lines
  }

  private var lineOnOtherFiles: String {
    var names = otherFiles.prefix(Self.mostNamed).map(Path.name(of:)).joined(separator: ", ")
    if otherFiles.count > Self.mostNamed {
      names += ", …"
    }
    return "\(otherFiles.count.counting("other file")) passed over (\(names)); to import one, name it"
  }
}
