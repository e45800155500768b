import Books
import JSON

/// Writes an object that stands for one value as a table's cell would have it.
///
/// `{"name": "Tides", "number": 2}` is "Tides #2", and `{"first": "Ann", "last": "Lee"}` is "Ann Lee".
enum JSONItem {
  private static let labelKeys: [String] = ["identifier", "name", "value", "text"]
  private static let numberKeys: [String] = ["number", "position", "index", "sequence", "order", "volume", "no"]
  private static let namePrefixes: [String] = ["first", "given", "middle", "last", "family", "surname"]

  /// The texts of a value, of which a list has one for each item.
  static func texts(of value: JSONValue, in column: Column) -> [String] {
    if let text = value.text { return [text] }
    guard !column.lacksField else { return [] }
    if isCounts(value, in: column) { return value.members.map(\.key) }
    return value.elements.compactMap { text(of: $0, in: column) }
  }

  /// Nil if the item has nothing that the column could take.
  static func text(of item: JSONValue, in column: Column) -> String? {
    guard item.isObject else { return item.text ?? countedName(in: item, column: column) }
    if let date = date(in: item, column: column) { return date }
    if column.group == .people { return person(in: item, column: column) }

    guard let label = label(of: item, in: column) else { return nil }
    if column == .series || column == .lists, let number = firstText(in: item, under: numberKeys) {
      return "\(label) #\(number)"
    }
    if column == .rating, let top = item["max", or: "out_of"].text { return "\(label)/\(top)" }
    return label
  }

  /// Whether all members of an object make up its value, so that none is left to read.
  static func isOneValue(_ object: JSONValue, in column: Column) -> Bool {
    isCounts(object, in: column) || date(in: object, column: column) != nil
  }

  /// Whether `text(of:in:)` reads the member with this key.
  static func isPartOfValue(_ key: String, in column: Column) -> Bool {
    if valueKeys(of: column).contains(key) { return true }
    if column.group == .people { return key == "role" || namePrefixes.contains(where: key.lowercased().hasPrefix) }
    if column == .rating { return key == "max" || key == "out_of" }
    return (column == .series || column == .lists) && numberKeys.contains(key)
  }

  /// The keys under which an object may have the value for a column, the likeliest first.
  private static func valueKeys(of column: Column) -> [String] {
    switch column {
    case .cover: ["url", "src", "href", "path", "large", "medium", "thumbnail", "small", "value", "text"]
    case .title: labelKeys + ["title", "main", "full", "rendered", "en", "english", "original"]
    case .series, .publisher, .lists: labelKeys + ["title", "key"]
    case .review, .notes, .description: ["text", "body", "content", "value"]
    case .rating: ["value", "stars", "score", "mine", "me", "personal", "overall", "text"]
    case .pages: labelKeys + ["total", "count"]
    case .language: labelKeys + ["code", "key"]
    // MongoDB writes a date as {"$date": "2021-03-04"}.
    default: labelKeys + ["key", "url", "$date"]
    }
  }

  private static func label(of item: JSONValue, in column: Column) -> String? {
    firstText(in: item, under: valueKeys(of: column))
  }

  private static func firstText(in item: JSONValue, under keys: [String]) -> String? {
    keys.lazy.compactMap { item[$0].text }.first
  }

  // MARK: People

  private static func person(in item: JSONValue, column: Column) -> String? {
    let named = firstText(in: item, under: labelKeys) ?? fullName(in: item) ?? item["author", or: "person"].label
    guard let name = named ?? label(of: item, in: column) else { return nil }
    let role = item["role"].text.flatMap { RecordBuilder.nilIfEmpty($0.stripped) }

    if column == .contributors { return "\(role ?? "author"): \(Names.person(catalogued: name).name)" }
    guard column == .authors, let role else { return name }
    return "\(name) (\(role))"
  }

  /// A person's name from members such as "firstName" and "last_name".
  private static func fullName(in item: JSONValue) -> String? {
    let parts = namePrefixes.compactMap { prefix in
      item.members.first { member in member.key.lowercased().hasPrefix(prefix) }?.value.text
    }
    return parts.isEmpty ? nil : parts.joined(separator: " ")
  }

  // MARK: Dates and counted names

  /// "2021-03-04" for `{"year": 2021, "month": 3, "day": 4}`.
  private static func date(in item: JSONValue, column: Column) -> String? {
    guard column.holdsDates || column == .isRead else { return nil }
    guard item.members.allSatisfy({ ["year", "month", "day"].contains($0.key) }) else { return nil }

    let parts = ["year", "month", "day"].map { item[$0].text }.prefix { $0 != nil }.compactMap { $0 }
    guard !parts.isEmpty else { return nil }
    return parts.map { $0.utf8.count == 1 ? "0" + $0 : $0 }.joined(separator: "-")
  }

  /// Whether the value is such as `{"Classics": 157, "Adventure": 42}`.
  private static func isCounts(_ value: JSONValue, in column: Column) -> Bool {
    guard column.mayHaveCounts, !value.members.isEmpty, !value.has("id"), value.label == nil else { return false }
    return value.members.allSatisfy { $0.value.text?.isDigits == true }
  }

  /// The name in `["Classics", 157]`.
  private static func countedName(in item: JSONValue, column: Column) -> String? {
    guard column.mayHaveCounts, item.elements.count == 2, item.elements[1].text?.isDigits == true else { return nil }
    return item.elements[0].text
  }
}
