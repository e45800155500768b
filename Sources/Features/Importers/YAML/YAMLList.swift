import Books
import JSON
import YAML

/// Gives `JSONReader` the values of a YAML file.
///
/// YAML is typed by hand, so two of its habits are first put into the form that JSON would have:
///
///     2023:                    a bare list of titles becomes
///       - Emma                 {"2023": [{"title": "Emma"}]}
///
///     title: Emma              books that no dash parts become
///     title: Kim               [{"title": "Emma"}, {"title": "Kim"}]
final class YAMLList: DocumentParser {
  let syntax: String = "YAML"

  private let parser: YAMLParser
  private var valueOnOffer: JSONValue = .null
  /// The lines of the mappings in that value, once an entry inside it has been asked for.
  private var lines: [JSONValue: Int]?
  private var hasSeenBareTitle: Bool = false

  init(_ text: TextStream) {
    parser = YAMLParser(limits: Limits.yaml, read: text.read)
  }

  func parse(_ claim: @escaping JSONParser.Claim) throws {
    do {
      try parser.parse { value, place in
        switch place {
        case .document, .element:
          // A last `---`, or a dash with nothing after it.
          if value == .null { return true }
          if place == .document, value.text != nil {
            throw Refusal("this YAML is plain text, not a list of books", at: .line(parser.lineOnOffer))
          }
          valueOnOffer = tidied(value, isInListOfBooks: true)
        case .member, .elementOfMember:
          valueOnOffer = tidied(value, isInListOfBooks: false)
        }
        lines = nil
        return try claim(valueOnOffer, place)
      }
    } catch let error as YAMLError {
      throw Refusal(error.reason, at: .column(error.column, line: error.line))
    }
  }

  func line(of entry: JSONValue) -> Int? {
    if entry == valueOnOffer { return parser.lineOnOffer }
    if lines == nil {
      lines = parser.linesOfMappings
    }
    return lines?[entry]
  }

  private func tidied(_ value: JSONValue, isInListOfBooks: Bool) -> JSONValue {
    if isInListOfBooks, let title = bareTitle(value) {
      hasSeenBareTitle = true
      let key = ISBN(title) == nil ? "title" : "isbn"
      return .object([JSONValue.Member(key: key, value: .string(title))])
    }
    if value.isArray {
      let elements = value.elements.filter { $0 != .null }
      return .array(elements.map { tidied($0, isInListOfBooks: isInListOfBooks) })
    }
    if let books = Self.booksWithoutDashes(in: value.members) { return .array(books) }

    let isOneBook = value.has("title") && !value.has("books")
    guard value.isObject, !isOneBook else { return value }
    return .object(
      value.members.map { member in
        let inner = tidied(member.value, isInListOfBooks: Self.isListOfBooks(member))
        return JSONValue.Member(key: member.key, value: inner)
      })
  }

  /// Among bare titles, `- Dune: Messiah` is one more, although YAML reads it as a key and its value.
  private func bareTitle(_ value: JSONValue) -> String? {
    if let text = value.text { return text }
    guard hasSeenBareTitle, value.members.count == 1, let member = value.members.first else { return nil }
    guard let rest = member.value.text, Column(heading: member.key) == nil else { return nil }
    return "\(member.key): \(rest)"
  }

  /// Whether it is a list under "books", a year, a month or a status.
  private static func isListOfBooks(_ member: JSONValue.Member) -> Bool {
    guard member.value.isArray else { return false }
    let name = member.key.folded
    if Column.wordsForBooks.contains(name) || PlainJSON.year(named: member.key) != nil { return true }
    if LooseDate.month(named: name) != nil { return true }
    guard JSONEntry.isStatusName(member.key) else { return false }

    // Within a book, `read:` lists dates.
    return member.value.elements.contains { element in
      guard let text = element.text else { return false }
      return DateSpan.all(in: text) == nil
    }
  }

  /// Parts a mapping that has several titles wherever its first key comes again. Nil for other mappings.
  private static func booksWithoutDashes(in members: [JSONValue.Member]) -> [JSONValue]? {
    guard let firstKey = members.first?.key, members.dropFirst().contains(where: { $0.key == firstKey }) else {
      return nil
    }
    guard members.count(where: { Column(heading: $0.key) == .title }) > 1 else { return nil }

    var books: [[JSONValue.Member]] = []
    for member in members {
      if member.key == firstKey {
        books.append([])
      }
      books[books.count - 1].append(member)
    }
    return books.map(JSONValue.object)
  }
}
