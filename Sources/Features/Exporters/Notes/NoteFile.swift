import Books
import Platform

/// A note as it lies on disk, split into the parts that shelfie wrote and those that the reader wrote.
///
/// shelfie's text lies between two comments. The second holds a hash of each property, and of the text, as shelfie
/// wrote it. A part that differs from its hash, or has none, is the reader's, and an update leaves it alone.
///
///     ---
///     title: "Emma"
///     mood: cosy
///     ---
///     <!-- shelfie -->
///
///     # Emma
///
///     <!-- shelfie ends here. Write below. title=1a2b3c text=4d5e6f70 -->
///     My own thoughts.
///
/// Here the title and the heading follow the catalog, while `mood` and the last line are the reader's.
package struct NoteFile {
  static let keyProperty: String = "shelfie_id"
  /// The line above and below the properties.
  private static let fence: String = "---"
  private static let openingComment: String = "<!-- shelfie -->"
  private static let closingCommentStart: String = "<!-- shelfie ends here. Write below."
  private static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

  // The names of the hashes of the text and of the private section within it. No property of shelfie's has them.
  private static let textPart: String = "text"
  private static let privatePart: String = "private-notes"

  /// The end of a private section is looked for within so many lines.
  private static let mostPrivateLines: Int = 2000

  private var properties: [NoteProperty] = []
  /// The hashes in the closing comment, by the name of their part.
  private var storedHashes: [String: String] = [:]
  /// The text between the properties and the opening comment. Without the comments, it is all the rest of the file.
  private var textBefore: String = ""
  /// The text between the two comments, which is shelfie's.
  private var text: String = ""
  /// It lies between `text` and the closing comment.
  private var highlights: HighlightsSection = HighlightsSection()
  /// The text after the closing comment.
  private var textAfter: String = "\n"
  private var hasComments: Bool = true

  /// A note that does not exist yet.
  package init() {
    storedHashes[Self.textPart] = Self.hash(ofText: "")
  }

  /// Nil unless the bytes are UTF-8 that starts with properties.
  package init?(_ bytes: [UInt8]) {
    guard let lines = Self.lines(of: bytes), lines.first?.stripped == Self.fence else { return nil }

    let endOfProperties = lines.dropFirst().firstIndex { line in
      line.hasPrefix(Self.fence) && line.stripped == Self.fence
    }
    guard let endOfProperties else { return nil }
    properties = NoteProperty.parse(lines[1..<endOfProperties])
    readBody(lines[(endOfProperties + 1)...])
  }

  /// The key of a note's book, if these first bytes of the note hold it.
  package static func key(in start: [UInt8]) -> String? {
    // The last line may be cut short.
    let lines = start.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false).dropLast()
    guard let firstLine = lines.first else { return nil }

    let afterByteOrderMark = firstLine.drop { !Unicode.ASCII.isASCII($0) }
    guard afterByteOrderMark.starts(with: fence.utf8) else { return nil }

    let label = Array("\(keyProperty):".utf8)
    for line in lines.dropFirst() {
      if line.starts(with: fence.utf8) { return nil }
      guard line.starts(with: label) else { continue }

      let spaceAndQuotes = #" "'"#.utf8
      let key = line.dropFirst(label.count).filter { byte in
        !byte.isControlCharacter && !spaceAndQuotes.contains(byte)
      }
      return String(decoding: key, as: UTF8.self)
    }
    return nil
  }

  /// Whether the reader wrote within shelfie's text, or took the comments away, so that it has to stay as it is.
  package var isTextEditedByReader: Bool {
    !hasComments || storedHashes[Self.textPart] != Self.hash(ofText: text)
  }

  /// Whether the reader has added or changed anything at all.
  package var isEditedByReader: Bool {
    if isTextEditedByReader || highlights.isEditedByReader { return true }
    if !(textBefore + textAfter).stripped.isEmpty { return true }
    return properties.contains { storedHashes[$0.name] != $0.hash }
  }

  /// Whether the note has a section of private notes, as shelfie wrote it or not.
  package var hasPrivateSection: Bool {
    let searched = hasComments ? text : textBefore
    return Self.startOfPrivateSection(in: searched) != nil
  }

  /// The file with every part that is still shelfie's brought up to date. Nil if the comments are gone.
  ///
  /// `withNotes` is the same note, made with the book's private notes. It serves to recognize the private section in a
  /// file that has no hash for that section.
  package func updated(with note: BookNote, withNotes: BookNote? = nil) -> [UInt8]? {
    guard hasComments else { return nil }

    var yamls: [String] = []
    var hashes: [String] = []
    for property in updatedProperties(from: note) {
      if let yaml = property.yaml {
        yamls.append(yaml)
      }
      if let hash = property.hash {
        hashes.append("\(property.name)=\(hash)")
      }
    }

    let newText = updatedText(from: note, withNotes: withNotes)
    if let privateHash = newText.privateHash {
      hashes.append("\(Self.privatePart)=\(privateHash)")
    }
    hashes.append("\(Self.textPart)=\(newText.hash)")

    let file = """
      \(Self.fence)
      \(yamls.joined(separator: "\n"))
      \(Self.fence)
      \(textBefore)\(Self.openingComment)
      \(newText.text)
      \(highlights.text(with: note.quotations))\(Self.closingCommentStart) \(hashes.joined(separator: " ")) -->\(textAfter)
      """
    return Array(file.utf8)
  }

  // MARK: Reading

  /// The lines after any byte order mark. They keep their carriage returns. Nil unless the bytes are UTF-8.
  private static func lines(of bytes: [UInt8]) -> [String]? {
    var content = bytes
    if content.starts(with: byteOrderMark) {
      content.removeFirst(byteOrderMark.count)
    }
    guard let whole = String(validating: content, as: UTF8.self) else { return nil }

    let lines = whole.utf8.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    return lines.map { String(decoding: $0, as: UTF8.self) }
  }

  /// Splits the lines after the properties at the two comments, and reads the hashes from the second.
  private mutating func readBody(_ lines: ArraySlice<String>) {
    guard let opening = lines.firstIndex(where: { $0.stripped == Self.openingComment }),
      let closing = lines[opening...].firstIndex(where: { $0.hasPrefix(Self.closingCommentStart) }),
      let endOfComment = lines[closing].firstRange(of: "-->")
    else {
      textBefore = lines.joined(separator: "\n")
      hasComments = false
      return
    }
    let comment = lines[closing][..<endOfComment.lowerBound]
    let restOfLine = String(lines[closing][endOfComment.upperBound...])

    textBefore = lines[..<opening].map { $0 + "\n" }.joined()
    let between = lines[(opening + 1)..<closing]
    let heading = between.firstIndex { $0.hasPrefix(HighlightsSection.heading) } ?? closing
    text = between[..<heading].joined(separator: "\n")
    highlights = HighlightsSection(between[heading...].dropFirst())
    textAfter = ([restOfLine] + lines[(closing + 1)...]).joined(separator: "\n")
    for word in comment.split(separator: " ") {
      guard let (name, hash) = String(word).cut(at: "=") else { continue }
      storedHashes[name] = hash
    }
  }

  // MARK: Updating

  /// What an update writes for one property.
  private struct UpdatedProperty {
    let name: String
    /// Nil for a property of shelfie's that the book no longer has.
    let yaml: String?
    /// Nil for such a property too, and for one that the reader added.
    let hash: String?
  }

  /// What an update writes between the comments, and the hashes to store for it.
  private struct UpdatedText {
    let text: String
    let hash: String
    let privateHash: String?
  }

  /// The file's properties in their order, and then those that it lacks.
  private func updatedProperties(from note: BookNote) -> [UpdatedProperty] {
    var updated = properties.map { updatedProperty($0, from: note) }
    for new in note.properties where !properties.contains(where: { $0.name == new.name }) {
      updated.append(UpdatedProperty(name: new.name, yaml: new.yaml, hash: new.hash))
    }
    return updated
  }

  private func updatedProperty(_ present: NoteProperty, from note: BookNote) -> UpdatedProperty {
    let name = present.name
    let new = note.properties.first { $0.name == name }
    let presentHash = present.hash
    let newHash = new?.hash

    if presentHash == newHash {
      // The value is right, and keeps whatever layout Obsidian has given it.
      return UpdatedProperty(name: name, yaml: present.yaml, hash: newHash)
    }
    if presentHash == storedHashes[name] {
      // The value is as shelfie wrote it, and the book has changed since.
      return UpdatedProperty(name: name, yaml: new?.yaml, hash: newHash)
    }
    // The reader has added or changed it.
    return UpdatedProperty(name: name, yaml: present.yaml, hash: storedHashes[name])
  }

  private func updatedText(from note: BookNote, withNotes: BookNote?) -> UpdatedText {
    let newPrivateHash = note.privateSection.map(Self.hash(ofText:))
    guard isTextEditedByReader else {
      let newText = "\n" + note.text + "\n"
      return UpdatedText(text: newText, hash: Self.hash(ofText: newText), privateHash: newPrivateHash)
    }

    // The reader's text stays, under the old hash. Only a private section that is as shelfie wrote it is replaced.
    let oldHash = storedHashes[Self.textPart] ?? ""
    let oldPrivateHash = storedHashes[Self.privatePart]
    let hashWithNotes = withNotes?.privateSection.map(Self.hash(ofText:))
    guard let section = rangeOfPrivateSection(hashes: [oldPrivateHash, hashWithNotes].compactMap { $0 }) else {
      return UpdatedText(text: text, hash: oldHash, privateHash: oldPrivateHash)
    }

    let above = String(text.unicodeScalars[..<section.lowerBound])
    let below = String(text.unicodeScalars[section.upperBound...])
    let newSection = note.privateSection ?? ""
    return UpdatedText(text: above + newSection + below, hash: oldHash, privateHash: newPrivateHash)
  }

  /// The lines from the private heading on that have one of these hashes. What the reader added below is not included.
  private func rangeOfPrivateSection(hashes: [String]) -> Range<String.Index>? {
    guard let start = Self.startOfPrivateSection(in: text) else { return nil }

    let lineBreaks = text.utf8[start...].indices.filter { text.utf8[$0] == UInt8(ascii: "\n") }
    let lineEnds = lineBreaks + [text.endIndex]
    for end in lineEnds.prefix(Self.mostPrivateLines) {
      let candidate = String(text.unicodeScalars[start..<end])
      if hashes.contains(Self.hash(ofText: candidate)) { return start..<end }
    }
    return nil
  }

  private static func startOfPrivateSection(in text: String) -> String.Index? {
    guard let heading = text.utf8.firstRange(of: "\n## \(BookNote.privateHeading)".utf8) else { return nil }
    return text.utf8.index(after: heading.lowerBound)
  }

  /// White space at the ends does not count, and neither do carriage returns, which an editor may add.
  private static func hash(ofText text: String) -> String {
    let content = text.stripped.utf8.filter { $0 != UInt8(ascii: "\r") }
    let digest = SHA256.hex(of: String(decoding: content, as: UTF8.self))
    return String(digest.prefix(8))
  }
}
