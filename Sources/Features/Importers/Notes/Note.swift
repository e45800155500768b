import Books
import JSON
import Platform
import YAML

/// One Markdown file that has YAML front matter: its properties, its text, and where it lies.
struct Note {
  /// Why a note cannot be imported.
  struct Fault {
    let reason: String
    var line: Int?
  }

  /// One key of the front matter, or of a mapping in it such as `book:`.
  struct Property {
    /// As `headingKey` gives it.
    let name: String
    let column: Column
    /// Its texts, with links as they are shown. Never empty.
    let texts: [String]
  }

  /// The path from the imported folder.
  let path: String
  /// The names of the folders that it lies in, from the imported one down.
  let folders: [String]
  let home: NoteHome
  let text: NoteText
  let yaml: String
  /// The front matter as it is written. If that is not valid, this is what its lines suggest.
  private(set) var members: [JSONValue.Member] = []
  /// The keys that have a value other than a template's placeholder.
  private(set) var properties: [Property] = []
  private(set) var fault: Fault?

  /// Nil if the text has no YAML front matter.
  init?(_ text: NoteText, path: String, folders: [String], home: NoteHome, plain: PlainJSON) {
    switch text.frontMatter {
    case .missing, .toml:
      return nil
    case .yaml(let yaml):
      self.yaml = yaml
    case .unclosedYAML(let yaml):
      self.yaml = yaml
      fault = Fault(reason: "the front matter has no closing line of ---", line: 1)
    }
    self.text = text
    self.path = path
    self.folders = folders
    self.home = home
    if text.isTooLarge {
      fault = Fault(reason: "the note is larger than the limit of \(Limits.spelled(Limits.noteBytes))")
    }

    members = WikiLinks.restored(in: parse()).members
    restoreTags()
    addInlineFields(plain: plain)
    for member in members {
      let isWrapper = Self.wrappers.contains(member.key.headingKey) && member.value.isObject
      for inner in isWrapper ? member.value.members : [member] {
        addProperty(inner, plain: plain)
      }
    }
  }

  /// The file's name without its extension. For `emma/index.md` it is the folder's.
  var name: String {
    let stem = Path.stem(of: path)
    guard ["index", "readme"].contains(stem.lowercased()), let folder = folders.last else { return stem.composed }
    return folder.composed
  }

  /// The texts under any of these keys, which are spelled as `headingKey` gives them.
  func texts(under names: Set<String>) -> [String] { properties.filter { names.contains($0.name) }.flatMap(\.texts) }

  /// The texts of the keys whose column passes a test.
  func texts(where test: (Column) -> Bool) -> [String] { properties.filter { test($0.column) }.flatMap(\.texts) }

  /// The value of a key at the top, such as `book_title` for "booktitle".
  subscript(name: String) -> JSONValue { members.first { $0.key.headingKey == name }?.value ?? .null }

  /// Whether the value is one that a template leaves to be filled in: `{{date}}`, `<% tp.date.now() %>`.
  static func isPlaceholder(_ value: JSONValue) -> Bool {
    if let text = value.text { return (text.includes("{{") && text.includes("}}")) || text.includes("<%") }
    // Without quotation marks, `{{date}}` is a mapping whose key is a mapping.
    if value.isObject { return value.members.contains { $0.key.hasPrefix("{") } }
    return value.elements.contains(where: isPlaceholder)
  }

  private static let linesSearched: Int = 100
  private static let wrappers: Set<String> = wordSet("book review plan params extra taxonomies metadata")

  private mutating func parse() -> JSONValue {
    if fault == nil {
      do {
        let value = try YAMLParser.value(of: yaml, limits: Limits.frontMatter)
        if value.isObject || value == .null { return value }
        fault = Fault(reason: "the front matter has no keys such as title:", line: 2)
      } catch {
        let yamlError = error as? YAMLError
        fault = Fault(reason: yamlError?.reason ?? "\(error)", line: yamlError?.line)
      }
    }
    return YAMLLines(yaml.utf8).mapping
  }

  /// People write `tags: #book #classic`, which to YAML is a comment.
  private mutating func restoreTags() {
    guard let index = members.firstIndex(where: { $0.key == "tags" }), members[index].value.leaves.isEmpty else {
      return
    }
    members[index].value = YAMLLines(yaml.utf8).mapping["tags"]
    if members[index].value.leaves.contains(where: { !$0.hasPrefix("#") }) {
      members[index].value = .null
    }
  }

  /// Obsidian's Dataview reads a line such as `Author:: [[Ann Lee]]` in the text as one more property.
  private mutating func addInlineFields(plain: PlainJSON) {
    guard text.body.includes("::") else { return }

    for line in text.body.pieces(between: "\n").prefix(Self.linesSearched) {
      guard let parts = line.cut(at: ":: "), !parts.after.stripped.isEmpty else { continue }
      let key = String(parts.before.filter { $0 != "*" }.trimmingPrefix("- "))
      let column = plain.meaning(of: key)
      // The text is private, so only what is short and plainly about the book is taken from it.
      guard !column.lacksField, column.group != .prose, column.group != .title else { continue }
      guard self[key.headingKey].leaves.isEmpty else { continue }

      members.removeAll { $0.key.headingKey == key.headingKey }
      members.append(JSONValue.Member(key: key, value: .string(parts.after.stripped)))
    }
  }

  private mutating func addProperty(_ member: JSONValue.Member, plain: PlainJSON) {
    guard !Self.isPlaceholder(member.value), properties.count < Limits.columns else { return }
    let texts = WikiLinks.shown(in: member.value).leaves.map(\.stripped).filter { !$0.isEmpty }
    guard !texts.isEmpty else { return }
    properties.append(Property(name: member.key.headingKey, column: plain.meaning(of: member.key), texts: texts))
  }
}
