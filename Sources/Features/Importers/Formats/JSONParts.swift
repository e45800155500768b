import Books
import JSON

/// Lays an entry's nested members out flat, as the columns of a table.
///
/// An object inside an entry is a *part* of it. Each member of a part gets a heading such as "dates.finished", and is
/// read only if it is about the book, and not about the part itself:
///
///     "title": {"text": "Emma"}                        a field's value, with details beside it
///     "dates": {"finished": "2021-03-04"}              a section, which only groups the entry's keys
///     "review": {"text": "Fine.", "rating": 4}         both: the value of a field, and a section of the reader's
///     "library": {"name": "Town", "rating": 2}         another thing, since it has a name of its own
///
/// What is not read is kept among the extras, and `--map` can name any of these headings.
struct JSONParts {
  /// A value with the heading and the column that a table would give it.
  struct Value {
    let heading: String
    let column: Column
    let json: JSONValue
  }

  /// What a part is, which decides the members that are read.
  private enum Kind {
    /// Such as "details". It may describe the book, but a rating in it may be anyone's.
    case section
    /// Such as "review" or "my_reading". It says what the reader did, and its "pages" are not the book's.
    case readersSection
    /// A section that shows by its values that it is the reader's too.
    case mixedSection
    /// Such as an author, a library or a similar book.
    case otherThing
  }

  // A part beyond these limits is kept whole, since each member's heading repeats those above it.
  private static let deepestPart: Int = 3
  private static let mostMembers: Int = 64
  private static let longestHeadingBytes: Int = 100

  private(set) var values: [Value] = []
  /// The headings of the parts that were opened.
  private(set) var partHeadings: [String] = []

  private let keys: JSONKeys
  /// The entry's own members. They come before any member of a part.
  private let own: [Value]

  init(_ own: [Value], keys: JSONKeys) {
    self.keys = keys
    self.own = own
    values.reserveCapacity(own.count)
    for value in own {
      if value.json.isContainer {
        add(value, key: value.heading, depth: 0, isInOtherThing: false)
      } else {
        values.append(value)
      }
    }
  }

  private mutating func add(_ value: Value, key: String, depth: Int, isInOtherThing: Bool) {
    if !isInOtherThing, let readings = JSONReadings(value, key: key, keys: keys) {
      add(readings, from: value, depth: depth)
    } else if canOpen(value, depth: depth) {
      let kind = isInOtherThing ? .otherThing : kind(of: value, key: key)
      open(value, key: key, as: kind, depth: depth)
    } else {
      values.append(value)
    }
  }

  /// The latest reading also gives the rating and the review. The others' stay in the list, which is kept.
  private mutating func add(_ readings: JSONReadings, from list: Value, depth: Int) {
    values.append(Value(heading: list.heading, column: .readings, json: .array(readings.ranges.map(JSONValue.string))))
    guard readings.hasDetails else { return }

    values.append(Value(heading: list.heading + ".all", column: .kept, json: .string(list.json.serialized)))
    let latest = Value(heading: list.heading, column: .unknown, json: .object(readings.latestDetails))
    if canOpen(latest, depth: depth) {
      open(latest, key: list.heading, as: .readersSection, depth: depth)
    }
  }

  private func canOpen(_ part: Value, depth: Int) -> Bool {
    guard part.json.isObject, part.column != .ignored, keys.mappedColumn(part.heading) != .kept else { return false }
    guard !JSONItem.isOneValue(part.json, in: part.column) else { return false }
    return depth < Self.deepestPart && part.json.members.count <= Self.mostMembers
      && part.heading.utf8.count <= Self.longestHeadingBytes
  }

  private mutating func open(_ part: Value, key: String, as kind: Kind, depth: Int) {
    partHeadings.append(part.heading)

    let hasValue = !part.column.lacksField && JSONItem.text(of: part.json, in: part.column) != nil
    if hasValue {
      values.append(Value(heading: part.heading, column: column(ofValueIn: part), json: part.json))
    }

    for member in part.json.members {
      let heading = part.heading + "." + member.key
      let mapped = keys.mappedColumn(heading)
      let isInValue = hasValue && JSONItem.isPartOfValue(member.key, in: part.column)
      if isInValue, mapped == nil { continue }

      let column = mapped ?? column(of: member.key, inPart: key, kind: kind).respectingPrivacy(of: heading)
      let value = Value(heading: heading, column: column, json: member.value)
      add(value, key: member.key, depth: depth + 1, isInOtherThing: kind == .otherThing && mapped == nil)
    }
  }

  /// A rating beside a count of more than one is the crowd's.
  private func column(ofValueIn part: Value) -> Column {
    guard part.column == .rating, keys.mappedColumn(part.heading) == nil else { return part.column }
    let count = part.json["count", or: "votes"].text.flatMap(LooseNumber.count) ?? 0
    return count > 1 ? .averageRating : .rating
  }

  // MARK: What a part is

  private func kind(of part: Value, key: String) -> Kind {
    if JSONKeys.namesOtherThing(key) || part.column.hasDetailsOfItsOwn { return .otherThing }
    if part.column.isAboutReading { return .readersSection }
    if hasNameOfItsOwn(part.json) { return .otherThing }
    if JSONKeys.namesReader(key) { return .readersSection }
    return part.json.members.contains(where: keys.showsReading) ? .mixedSection : .section
  }

  /// A part that repeats the entry's title, as an edition may, is about the same book.
  private func hasNameOfItsOwn(_ part: JSONValue) -> Bool {
    let title = own.first { $0.column == .title }?.json.label
    return part.members.contains { member in
      guard let name = member.value.text, name != title else { return false }
      let column = keys.meaning(of: member.key)
      return column == .title || column == .fallbackTitle || member.key == "username"
    }
  }

  // MARK: What a part's member is

  private func column(of key: String, inPart partKey: String, kind: Kind) -> Column {
    var column = keys.meaning(of: key, qualifiedBy: partKey) ?? Self.column(keys.meaning(of: key), key: key, in: kind)

    let isTaken = !column.lacksField && !Column.repeatable.contains(column) && own.contains { $0.hasValue(for: column) }
    if column.group == .isbn {
      // Rows that were imported when parts were not read are keyed by their titles, and stay so.
      column = .isbnAsKey
    } else if isTaken {
      column = .kept
    }
    return column
  }

  /// The column that a key usually stands for, or `.kept` if it does not in a part of this kind.
  private static func column(_ usual: Column, key: String, in kind: Kind) -> Column {
    if kind == .otherThing { return usual == .subtitle ? usual : .kept }
    if usual == .unknown || usual.isAlwaysOfEntry { return usual }

    let isReaders = kind != .section || JSONKeys.namesReader(key)
    if usual.isOpinion, isReaders { return usual }
    if usual.describesBook, kind != .readersSection { return usual }
    return .kept
  }
}

extension JSONParts.Value {
  /// A part does not count if the value is only among its members, as in `"finished": {"read": true}`.
  fileprivate func hasValue(for other: Column) -> Bool {
    column == other && (!json.isObject || JSONItem.text(of: json, in: column) != nil)
  }
}

/// What a column means inside a part, or as the key of one.
extension Column {
  /// An object under such a key is a thing with a name, a date or a rating that is not the book's.
  var hasDetailsOfItsOwn: Bool {
    switch self {
    case .title, .publisher, .cover, .language, .format, .lists, .tags, .subjects, .plain(.genres): true
    // Whatever is inside the notes is private, even a "summary".
    case .notes, .ratingOrNote: true
    default: group == .people || group == .series
    }
  }

  /// It says what the reader did with the book, or thinks of it.
  var isAboutReading: Bool {
    switch self {
    case .readings, .finished, .started, .abandoned, .isRead, .statusTick, .mayBeFinished, .mayBeStarted: true
    default: isOpinion
    }
  }

  /// The crowd, a shop or a loan may have one too.
  fileprivate var isOpinion: Bool {
    switch self {
    case .rating, .ratingOutOfFive, .ratingOutOfTen, .ratingOrNote, .review, .isSpoiler, .notes: true
    case .status, .shelves, .lists, .isFavorite, .plain(.readCount): true
    default: false
    }
  }

  /// In a section of any kind, its heading leaves no doubt. A "Start" or an "End" is still checked for dates.
  fileprivate var isAlwaysOfEntry: Bool {
    switch self {
    case .readings, .finished, .started, .abandoned, .isRead, .mayBeFinished, .mayBeStarted: true
    case .plain(.added), .plain(.acquired), .tags, .averageRating, .privacy: true
    default: false
    }
  }

  fileprivate var describesBook: Bool {
    switch self {
    case .subtitle, .description, .subjects, .cover, .plain(.genres): true
    default: [.people, .series, .isbn, .publication, .identifiers].contains(group)
    }
  }
}
