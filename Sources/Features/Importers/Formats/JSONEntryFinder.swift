import Books
import JSON

/// One book's value, and what the JSON around it says.
struct JSONEntry {
  struct Spot {
    /// The member whose array, or object of books, holds it.
    var list: String?
    /// The title of the group that it is in, and the author whom that names.
    var group: String?
    var author: JSONValue = .null
    /// The year or month of reading that the groups around it are named after.
    var period: PartialDate?
    /// The name of a status, such as "to_read", that one of them has.
    var shelf: String?

    /// The same, within a group or a key of this name.
    func inside(_ name: String, isGroup: Bool) -> Spot {
      var spot = self
      let month = period.flatMap { period in
        LooseDate.month(named: name.folded).flatMap { PartialDate(year: period.year, month: $0) }
      }
      if let date = PlainJSON.year(named: name).flatMap({ PartialDate(year: $0) }) ?? month {
        (spot.period, spot.group) = (date, date.description)
      } else if Shelf(name.spacingCamelCase).status != nil {
        spot.shelf = name.spacingCamelCase
      } else if isGroup {
        spot.group = name
      }
      return spot
    }
  }

  let value: JSONValue
  /// The member that it is the value of.
  var key: String?
  var spot: Spot = Spot()
  /// Its key is its title though it looks like an id, or it is bare text in a list of titles.
  var isTitled: Bool = false

  /// What a known service's shape is told by.
  var container: String? { key.flatMap { JSONEntryFinder.isID($0) ? $0 : nil } ?? spot.list }
}

/// Finds the books in JSON, however they are listed, keyed or grouped.
final class JSONEntryFinder {
  typealias Take = (JSONEntry) throws -> Void

  /// Members whose arrays may be long, so their elements are taken as they arrive.
  static let listKeys: Set<String> = ["books", "docs", "entries", "reading_log_entries", "items"]

  /// The first few keys that stood among those of books, but held none.
  private(set) var strayKeys: [String] = []
  /// The first few groups that have a rating, review or notes of their own, which no book can take.
  private(set) var ratedGroups: [String] = []
  private let plain: PlainJSON

  init(plain: PlainJSON) { self.plain = plain }

  /// LibraryThing keys its books by id, and the Books API by "ISBN:…" and the like.
  static func isID(_ key: String) -> Bool { OpenLibraryEntry.isBibkey(key) }

  /// An element that is no group is an entry, even if it is no book, so that it is counted.
  func entries(inElement value: JSONValue, at spot: JSONEntry.Spot, _ take: Take) throws {
    if value.isArray, value.elements.contains(where: \.isObject) {
      for element in value.elements { try entries(inElement: element, at: spot, take) }
    } else if isPlain(value, in: spot.list), isGroup(value) {
      _ = try entries(in: value, at: inside(group: value, at: spot), take)
    } else {
      try take(JSONEntry(value: value, spot: spot))
    }
  }

  /// Those in an object's lists, and those that are its members. False if it has neither.
  func entries(
    in object: JSONValue, at spot: JSONEntry.Spot = JSONEntry.Spot(), hasKeyedBooks: Bool = false,
    hasTaken: Bool = false, _ take: Take
  )
    throws -> Bool
  {
    let listCount = lists(in: object).count
    let hasLists = listCount > 0
    let hasTitleKeys = object.members.contains {
      !Self.isID($0.key) && isEntry($0, isBesideLists: hasLists) && !isBook($0.value)
    }
    let isKeyed = hasKeyedBooks || object.members.contains { isEntry($0, isBesideLists: hasLists) }
    var isFound = hasLists || isKeyed
    for member in object.members {
      // One of several lists is named for what its books have in common.
      var inner = spot.inside(member.key, isGroup: listCount > 1 && !Self.plainNames.contains(member.key.headingKey))
      inner.list = member.key
      if isList(member, of: object) {
        for element in member.value.elements { try entries(inElement: element, at: inner, take) }
      } else if isEntry(member, isBesideLists: hasLists) || isKeyed && isBareEntry(member) {
        let isShelf = plain.namesBook(member.value) && Shelf(member.key.spacingCamelCase).status != nil
        try take(JSONEntry(value: member.value, key: member.key, spot: isShelf ? inner : spot, isTitled: hasTitleKeys))
      } else if isFound || hasTaken, isBareList(member) {
        for element in member.value.elements { try take(JSONEntry(value: element, spot: inner, isTitled: true)) }
      } else if member.value.isObject, isGroup(member.value) || wrapsBooks(member.value),
        !hasLists || !isAboutTheFile(member.key) || !lists(in: member.value).isEmpty
      {
        isFound = try entries(in: member.value, at: inside(group: member.value, at: inner), take) || isFound
      } else if isKeyed && !hasLists || !member.value.elements.isEmpty && plain.meaning(of: member.key) == .unknown,
        !isAboutTheFile(member.key), strayKeys.count < 8
      {
        strayKeys.append(member.key)
      }
    }
    return isFound
  }

  func lists(in object: JSONValue) -> [JSONValue.Member] { object.members.filter { isList($0, of: object) } }

  func isBook(_ value: JSONValue) -> Bool { !isPlain(value) || plain.namesBook(value) }

  func wrapsBooks(_ value: JSONValue) -> Bool {
    lists(in: value).contains { !$0.value.elements.isEmpty }
      || value.members.contains { $0.value.isObject && (isEntry($0, isBesideLists: false) || wrapsBooks($0.value)) }
  }

  /// A group may have a title, as a book has. One that has an author too is a book, unless it lists "books".
  func isGroup(_ value: JSONValue) -> Bool {
    guard value.members.contains(where: { $0.value.isObject || $0.value.isArray }), isPlain(value) else { return false }
    let inner = PlainJSON.members(of: value).filter { $0.value.isObject || $0.value.isArray }
    let named = inner.filter { Self.listKeys.contains($0.key.lowercased()) }
    if named.contains(where: { $0.value.elements.contains(where: holdsBooks) }) { return true }
    guard plain.namesBook(value) else {
      return !named.isEmpty && !plain.describesBook(value) || wrapsBooks(.object(inner))
    }
    guard !plain.has([.authors, .familyName, .isbn, .isbn13], in: value) else { return false }
    return named.contains { $0.key.lowercased() == "books" }
      || inner.contains { member in
        member.value.isArray && plain.meaning(of: member.key) >= .mayBeFinished
          && !Self.partsOfBook.contains(member.key.headingKey) && member.value.elements.contains(where: holdsBooks)
      }
  }

  private func holdsBooks(_ value: JSONValue) -> Bool {
    isBook(value) || wrapsBooks(value) || (value.isArray && value.elements.contains(where: holdsBooks))
  }

  private func isPlain(_ value: JSONValue, in list: String? = nil) -> Bool {
    if case .plain = JSONShape(of: value, in: list, as: nil) { true } else { false }
  }

  private func isList(_ member: JSONValue.Member, of object: JSONValue) -> Bool {
    let isNamed = Self.listKeys.contains(member.key) || (member.key == "works" && object.has("work_count"))
    return member.value.isArray && (isNamed || member.value.elements.contains(where: holdsBooks))
  }

  /// Beside a list of books, an object that has a title may be about the list, which its key shows.
  private func isEntry(_ member: JSONValue.Member, isBesideLists: Bool) -> Bool {
    guard member.value.isObject, !isGroup(member.value) else { return false }
    if Self.isID(member.key) { return true }
    guard !isAboutTheFile(member.key) else {
      return !isBesideLists && isBook(member.value)
        && (member.value.members.count == 1 || plain.describesBook(member.value))
    }
    guard isBesideLists else { return isBook(member.value) || plain.describesBook(member.value) }
    return plain.namesBook(member.value) || plain.has([.authors], in: member.value)
  }

  /// Titles or ISBNs under the name of a shelf.
  private func isBareList(_ member: JSONValue.Member) -> Bool {
    let texts = member.value.elements.compactMap(\.text)
    guard !texts.isEmpty, texts.count == member.value.elements.count else { return false }
    return texts.allSatisfy { ISBN($0) != nil }
      || (Shelf(member.key.spacingCamelCase).status != nil && !texts.allSatisfy(\.isDigits))
  }

  /// Among keyed books, an ISBN with a title as its value, or a title with an object that says little.
  private func isBareEntry(_ member: JSONValue.Member) -> Bool {
    member.value.isObject ? !isAboutTheFile(member.key) && !isGroup(member.value) : Self.isID(member.key)
  }

  private func inside(group: JSONValue, at spot: JSONEntry.Spot) -> JSONEntry.Spot {
    func member(_ columns: [Column]) -> JSONValue? {
      group.members.first { $0.value.text != nil && columns.contains(plain.meaning(of: $0.key)) }?.value
    }
    let name = member([.title]) ?? member([.spareTitle, .status, .year, .finished]) ?? group["label"]
    var inner = name.text.map { spot.inside($0, isGroup: true) } ?? spot
    inner.author = member([.authors]) ?? spot.author
    if let title = name.text, member([.rating, .review, .notes]) != nil, ratedGroups.count < 8 {
      ratedGroups.append(title)
    }
    return inner
  }

  private func isAboutTheFile(_ key: String) -> Bool { Self.aboutTheFile.contains(key.headingKey) }

  private static let aboutTheFile: Set<String> = wordSet(
    """
    meta metadata info about user owner profile account settings config options preferences pagination paging page links
    query request feed site stats statistics summary totals total count version schema format exported exportedat
    updated updatedat lastupdated generated generatedat comment status filter filters search params list header
    """)
  private static let plainNames: Set<String> = listKeys.union(
    wordSet("data results list library rows records all works other others"))
  private static let partsOfBook: Set<String> = wordSet(
    "editions formats copies chapters contents toc quotes highlights reviews similar similarbooks related links files")
}
