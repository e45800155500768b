import Books
import JSON

/// What the keys of plain JSON mean. One `JSONKeys` serves a whole file, and remembers its answers.
final class JSONKeys {
  /// The most keys whose meanings are cached.
  private static let maxCachedKeys: Int = 4 * Limits.columns

  /// From `--map`, by heading key.
  let mapped: [String: Column]
  private var cachedMeanings: [String: Column] = [:]

  init(mapped: [String: Column]) {
    self.mapped = mapped
  }

  /// What `--map` says of a heading.
  func mappedColumn(_ heading: String) -> Column? {
    guard !mapped.isEmpty else { return nil }
    return mapped[heading.headingKey]
  }

  /// The column that a key stands for.
  func meaning(of key: String) -> Column {
    if let column = cachedMeanings[key] { return column }

    // Google Books lists ISBNs and other ids under "industryIdentifiers".
    let fallback: Column = key == "industryIdentifiers" ? .isbnOrID : .unknown
    let usual = Column(heading: key) ?? fallback
    let column = mappedColumn(key) ?? usual.respectingPrivacy(of: key)

    if cachedMeanings.count < Self.maxCachedKeys {
      cachedMeanings[key] = column
    }
    return column
  }

  /// The column whose heading a key and the key of its part spell together, in either order.
  ///
  /// "finished" in "dates" is the date finished, and "average" in "rating" is the average rating.
  func meaning(of key: String, qualifiedBy partKey: String) -> Column? {
    let inner = key.headingKey
    let outer = partKey.headingKey
    let singular = outer.hasSuffix("s") ? String(outer.dropLast()) : outer

    let headings = [outer + inner, inner + outer, singular + inner, inner + singular]
    guard let column = headings.lazy.compactMap({ Column.byHeadingKey[$0] }).first else { return nil }
    // No part names the book, and the name of a person or a series is read with the part as a whole.
    return [.id, .title, .people, .series].contains(column.group) ? nil : column
  }

  /// Whether a member says that the reader has begun or finished the book, or means to.
  func showsReading(_ member: JSONValue.Member) -> Bool {
    switch meaning(of: member.key) {
    case .readings, .finished, .started, .isRead: true
    case .status: member.value.label.flatMap { Shelf($0).status } != nil
    default: false
    }
  }

  // MARK: Words in keys

  /// Whether a key such as "similar_books" or "loan" is about something else than the book and its reading.
  static func namesOtherThing(_ key: String) -> Bool { !otherThings.isDisjoint(with: key.headingWordsWithNumbers) }

  /// Whether a key such as "my_data" or "userBook" is about the reader.
  static func namesReader(_ key: String) -> Bool { !wordsForReader.isDisjoint(with: key.headingWordsWithNumbers) }

  /// These are needed only for parts without a name, since a name shows by itself that a part is another thing.
  private static let otherThings: Set<String> = wordSet(
    """
    library loan loans lent lending borrowed hold purchase order similar related recommended recommendations next
    previous sequel prequel adaptation film movie award awards community crowd friend friends club owner original
    """)

  private static let wordsForReader: Set<String> = wordSet("my mine me user own personal private reading progress")
}
