import Books
import Platform

/// A note as it lies on disk, in which shelfie's words and the reader's are told apart.
///
/// shelfie's text stands between two comments. The second holds a hash of each part as shelfie wrote it, so a part
/// that differs from its hash, or has none, is the reader's.
package struct NoteFile {
  static let keyProperty: String = "shelfie_id"
  private static let opening: String = "<!-- shelfie -->"
  private static let closing: String = "<!-- shelfie ends here. Write below."
  /// No property of shelfie's has this name.
  private static let textPart: String = "text"
  /// Nor this one, which is for the section of private notes within the text.
  private static let privatePart: String = "private-notes"

  private var properties: [(name: String, yaml: String)] = []
  private var hashes: [String: String] = [:]
  private var (before, text, after): (String, String, String) = ("", "", "\n")
  private var hasComments: Bool = true

  /// A note that does not exist yet.
  package init() { hashes[Self.textPart] = Self.hash(ofText: "") }

  /// Nil unless it starts with properties.
  package init?(_ bytes: [UInt8]) {
    guard
      let whole = String(
        validating: bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? Array(bytes[3...]) : bytes, as: UTF8.self)
    else { return nil }
    let lines = whole.utf8.split(separator: 10, omittingEmptySubsequences: false).map {
      String(decoding: $0, as: UTF8.self)
    }
    guard lines.first?.stripped == "---",
      let end = lines.dropFirst().firstIndex(where: { $0.hasPrefix("---") && $0.stripped == "---" })
    else { return nil }
    for line in lines[1..<end] {
      if let last = properties.indices.last, line.utf8.first.map(" \t\r-".utf8.contains) ?? true {
        properties[last].yaml += "\n" + line
      } else {
        properties.append((Self.bare(line.cut(at: ":")?.before ?? line), line))
      }
    }
    let body = lines[(end + 1)...]
    guard let start = body.firstIndex(where: { $0.stripped == Self.opening }),
      let stop = body[start...].firstIndex(where: { $0.hasPrefix(Self.closing) }),
      let rest = lines[stop].firstRange(of: "-->")
    else {
      (before, hasComments) = (body.joined(separator: "\n"), false)
      return
    }
    before = body[..<start].map { $0 + "\n" }.joined()
    text = body[start + 1..<stop].joined(separator: "\n")
    after = ([String(lines[stop][rest.upperBound...])] + body[(stop + 1)...]).joined(separator: "\n")
    for word in lines[stop][..<rest.lowerBound].split(separator: " ") {
      if let (name, hash) = String(word).cut(at: "=") { hashes[name] = hash }
    }
  }

  /// The key of its book, if these first bytes of a note hold it.
  package static func key(in start: [UInt8]) -> String? {
    let lines = start.split(separator: 10, omittingEmptySubsequences: false).dropLast()
    let (name, rule) = (Array("\(keyProperty):".utf8), Array("---".utf8))
    guard lines.first?.drop(while: { $0 > 127 }).starts(with: rule) == true,
      let line = lines.dropFirst().first(where: { $0.starts(with: name) || $0.starts(with: rule) }),
      line.starts(with: name)
    else { return nil }
    return String(decoding: line.dropFirst(name.count).filter { $0 > 32 && $0 != 0x22 && $0 != 0x27 }, as: UTF8.self)
  }

  /// Whether the reader wrote within shelfie's text, or took the comments away, so that it has to stay as it is.
  package var isTextTheReaders: Bool { !hasComments || hashes[Self.textPart] != Self.hash(ofText: text) }

  package var isWrittenIn: Bool {
    isTextTheReaders || !(before + after).stripped.isEmpty
      || properties.contains { hashes[$0.name] != Self.hash(ofProperty: $0.yaml) }
  }

  /// Whether it has a section of private notes, be it as shelfie wrote it or not.
  package var hasPrivateSection: Bool { Self.startOfPrivateSection(in: hasComments ? text : before) != nil }

  /// The file with every part that is still shelfie's brought up to date. Nil if no part is.
  ///
  /// `withNotes` is the same note with its private section. It tells that section in a file that has no hash for it.
  package func updated(with note: BookNote, withNotes: BookNote? = nil) -> [UInt8]? {
    guard hasComments else { return nil }
    var (lines, marks) = ([String](), [String]())
    func take(_ name: String, present: String?) {
      let new = note.properties.first { $0.name == name }?.yaml
      let (old, newHash) = (present.map(Self.hash(ofProperty:)), new.map(Self.hash(ofProperty:)))
      let isOurs = old == nil || old == hashes[name] || old == newHash
      if let line = isOurs && old != newHash ? new : present { lines.append(line) }
      if let hash = isOurs ? newHash : hashes[name] { marks.append("\(name)=\(hash)") }
    }
    for (name, yaml) in properties { take(name, present: yaml) }
    for (name, _) in note.properties where !properties.contains(where: { $0.name == name }) { take(name, present: nil) }
    var newText = "\n" + note.text + "\n"
    var textHash = Self.hash(ofText: newText)
    var privateHash = note.privateSection.map(Self.hash(ofText:))
    if isTextTheReaders {
      let ownHashes = [hashes[Self.privatePart], withNotes?.privateSection.map(Self.hash(ofText:))].compactMap { $0 }
      let mended = text(replacingPrivateSection: ownHashes, with: note.privateSection)
      newText = mended ?? text
      textHash = hashes[Self.textPart] ?? ""
      if mended == nil { privateHash = hashes[Self.privatePart] }
    }
    if let privateHash { marks.append("\(Self.privatePart)=\(privateHash)") }
    marks.append("\(Self.textPart)=\(textHash)")
    let body = "\(Self.opening)\n\(newText)\n\(Self.closing) \(marks.joined(separator: " ")) -->"
    return Array("---\n\(lines.joined(separator: "\n"))\n---\n\(before)\(body)\(after)".utf8)
  }

  /// Nil unless the text has a private section with one of these hashes. What the reader added below it stays.
  private func text(replacingPrivateSection ownHashes: [String], with new: String?) -> String? {
    guard let start = Self.startOfPrivateSection(in: text) else { return nil }
    let lineEnds = text.utf8[start...].indices.filter { text.utf8[$0] == UInt8(ascii: "\n") } + [text.endIndex]
    let end = lineEnds.prefix(Self.mostPrivateLines).first {
      ownHashes.contains(Self.hash(ofText: String(text.unicodeScalars[start..<$0])))
    }
    guard let end else { return nil }
    return String(text.unicodeScalars[..<start]) + (new ?? "") + String(text.unicodeScalars[end...])
  }

  private static let mostPrivateLines: Int = 2000

  private static func startOfPrivateSection(in text: String) -> String.Index? {
    let heading = text.utf8.firstRange(of: "\n## \(BookNote.privateHeading)".utf8)
    return heading.map { text.utf8.index(after: $0.lowerBound) }
  }

  private static let isLayout: [Bool] = (0...255).map { $0 <= 32 || #""'\[],-"#.utf8.contains($0) }

  /// Obsidian writes all properties again in its own way when one changes, so quotes and layout do not count.
  private static func bare(_ yaml: String) -> String {
    String(decoding: yaml.utf8.filter { !isLayout[Int($0)] }, as: UTF8.self)
  }

  private static func hash(ofProperty yaml: String) -> String { String(SHA256.hex(of: bare(yaml)).prefix(6)) }

  private static func hash(ofText text: String) -> String {
    String(SHA256.hex(of: String(decoding: text.stripped.utf8.filter { $0 != 13 }, as: UTF8.self)).prefix(8))
  }
}
