import Books

/// The end of shelfie's part of a note, in which quotations and the reader's own lines may alternate.
///
/// Say a note has the quotations A and C, and the reader has written under A. When the book gains the highlight B, the
/// note has A, the reader's lines, B and C. A quotation that the reader has changed is theirs, and always stays.
struct HighlightsSection {
  private enum Part {
    case quotation(NoteQuotation)
    /// A line of the reader's, or a blank one.
    case line(String)
  }

  static let heading: String = "## Highlights <!-- Write between them as you like. -->"

  private var parts: [Part] = []

  init() {}

  /// From the lines under the heading.
  init(_ lines: ArraySlice<String>) {
    var quoted: [String] = []
    for line in lines {
      guard line.hasPrefix(">") else {
        parts += (quoted + [line]).map(Part.line)
        quoted = []
        continue
      }

      quoted.append(line)
      if let quotation = NoteQuotation(lines: quoted) {
        parts.append(.quotation(quotation))
        quoted = []
      }
    }
    parts += quoted.map(Part.line)
  }

  var isEditedByReader: Bool {
    parts.contains { part in
      switch part {
      case .quotation(let quotation): quotation.isEditedByReader
      case .line(let line): !line.stripped.isEmpty
      }
    }
  }

  /// The section with its heading and these quotations, ending in a line break. Empty if it has nothing.
  func text(with wanted: [NoteQuotation]) -> String {
    let opening = [Self.heading, ""]
    var lines = opening
    var followsQuotation = false
    for part in updatedParts(with: wanted) {
      switch part {
      case .quotation(let quotation):
        let hasGap = lines.last?.stripped.isEmpty == true
        lines += hasGap ? quotation.lines : [""] + quotation.lines
        followsQuotation = true
      case .line(let line):
        // A quotation that is taken out leaves no second blank line.
        let isSecondBlank = line.stripped.isEmpty && lines.last?.stripped.isEmpty == true
        let followsHeading = lines.count == opening.count
        if isSecondBlank, followsQuotation || followsHeading { continue }
        lines.append(line)
        followsQuotation = followsQuotation && line.stripped.isEmpty
      }
    }

    guard lines.count > opening.count else { return "" }
    if lines.last?.stripped.isEmpty == false {
      lines.append("")
    }
    return lines.joined(separator: "\n") + "\n"
  }

  /// A new quotation takes the place of one that is outdated, or else goes before the next one that is there.
  private func updatedParts(with wanted: [NoteQuotation]) -> [Part] {
    let places = Dictionary(zip(wanted.map(\.id), 0...)) { first, _ in first }
    var present: Set<String> = []
    for case .quotation(let quotation) in parts {
      present.insert(quotation.id)
    }

    var missing = wanted.indices.filter { !present.contains(wanted[$0].id) }[...]
    var nextPlace = 0
    var updated: [Part] = []
    for part in parts {
      guard case .quotation(let quotation) = part else {
        updated.append(part)
        continue
      }

      if let place = places[quotation.id] {
        while let earlier = missing.first, earlier < place {
          updated.append(.quotation(wanted[missing.removeFirst()]))
        }
        updated.append(part)
        nextPlace = place + 1
      } else if quotation.isEditedByReader {
        updated.append(part)
      } else if missing.first == nextPlace {
        updated.append(.quotation(wanted[missing.removeFirst()]))
        nextPlace += 1
      }
    }
    return updated + missing.map { .quotation(wanted[$0]) }
  }
}
