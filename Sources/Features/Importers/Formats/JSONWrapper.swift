import Books
import JSON

/// Finds an entry's own members, of which some may be inside a *wrapper*: a part that stands for the book itself.
///
/// In `{"rating": 4, "work": {"title": "Emma", "rating": 3.9}}` the wrapper is "work", since it alone names a book.
/// Its members keep their plain headings, unless the entry has a rival outside it. So the rating is 4, and
/// "work.rating" is the crowd's.
extension JSONKeys {
  /// These are wrappers even where they do not name the book.
  private static let usualWrappers: Set<String> = [
    "book", "volumeInfo", "imageLinks", "attributes", "fields", "metadata",
  ]
  /// These wrap all that the entry says, and not only what a catalogue says of the book.
  private static let wrappersOfEntry: Set<String> = ["attributes", "fields", "metadata"]

  /// An object's members, with each wrapper replaced by its own members.
  func members(of entry: JSONValue) -> [JSONValue.Member] {
    guard entry.members.contains(where: \.value.isObject) else { return entry.members }

    let members = Self.withoutUsualWrappers(entry.members)
    guard let key = wrapperKey(among: members) else { return members }
    return members.flatMap { member in
      member.key == key ? Self.withoutUsualWrappers(member.value.members) : [member]
    }
  }

  /// The same members, with their headings and columns.
  func ownValues(of entry: JSONValue) -> [JSONParts.Value] {
    guard entry.members.contains(where: \.value.isObject) else { return entry.members.map(value(of:)) }

    let foundKey = wrapperKey(among: Self.withoutUsualWrappers(entry.members))
    let members = entry.members.flatMap { member in
      // A wrapper that was found by its title may lie inside one of the usual ones.
      Self.isUsualWrapper(member) && foundKey != nil ? Self.withoutUsualWrappers([member]) : [member]
    }
    func isWrapper(_ member: JSONValue.Member) -> Bool { member.key == foundKey || Self.isUsualWrapper(member) }

    let outside = members.filter { !isWrapper($0) }
    let hasOpinionOutside = outside.contains(where: isReadersOwn)
    let hasTitleOutside = outside.contains { isTitle($0) }
    let hasTitleInBook = entry["book"].members.contains { isTitle($0) }

    var values: [JSONParts.Value] = []
    for member in members {
      guard isWrapper(member) else {
        // Beside "book", a title is that of a post or a review. Beside a found wrapper, so is an id.
        let column = meaning(of: member.key)
        let isOfEntry = (column == .title && hasTitleInBook) || (column == .ownID && foundKey != nil)
        values.append(isOfEntry ? value(of: member, in: "entry", as: .kept) : value(of: member))
        continue
      }

      for inner in Self.withoutUsualWrappers(member.value.members) {
        let column = meaning(of: inner.key)
        let mayBeCrowds = hasOpinionOutside && !Self.wrappersOfEntry.contains(member.key)
        if column == .rating, mayBeCrowds, !Self.namesReader(inner.key) {
          values.append(value(of: inner, in: member.key, as: .averageRating))
        } else if column == .title, hasTitleOutside, member.key != "book" {
          values.append(value(of: inner, in: member.key, as: .kept))
        } else {
          let mapped = mappedColumn(member.key + "." + inner.key)
          values.append(mapped.map { value(of: inner, in: member.key, as: $0) } ?? value(of: inner))
        }
      }
    }
    return values
  }

  /// Whether these members have a key for a title, an ISBN or another id of a book.
  func nameBook(_ members: [JSONValue.Member]) -> Bool {
    let columns = members.compactMap { member -> Column? in
      let column = meaning(of: member.key)
      guard member.value.isObject else { return column }
      let isValue = (column == .title || column == .authors) && JSONItem.text(of: member.value, in: column) != nil
      return isValue ? column : nil
    }
    return Column.canIdentifyBook(columns) || members.contains(where: hasMappedTitle)
  }

  func value(of member: JSONValue.Member) -> JSONParts.Value {
    JSONParts.Value(heading: member.key, column: meaning(of: member.key), json: member.value)
  }

  private func value(of member: JSONValue.Member, in part: String, as column: Column) -> JSONParts.Value {
    let heading = part + "." + member.key
    return JSONParts.Value(heading: heading, column: mappedColumn(heading) ?? column, json: member.value)
  }

  private static func isUsualWrapper(_ member: JSONValue.Member) -> Bool {
    member.value.isObject && usualWrappers.contains(member.key)
  }

  private static func withoutUsualWrappers(_ members: [JSONValue.Member]) -> [JSONValue.Member] {
    members.flatMap { member in
      isUsualWrapper(member) ? withoutUsualWrappers(member.value.members) : [member]
    }
  }

  // MARK: Finding a wrapper by its title

  /// The key of the one part that names a book, among members that do not and that say more about it.
  ///
  /// Without such other members, the object may as well be a list of books under their keys.
  private func wrapperKey(among members: [JSONValue.Member]) -> String? {
    guard !nameBook(members) else { return nil }

    let books = members.filter { member in
      member.value.isObject && nameBook(Self.withoutUsualWrappers(member.value.members)) && !isDetail(member)
    }
    let candidates = books.filter { !Self.namesOtherThing($0.key) }
    guard candidates.count == 1, let key = candidates.first?.key else { return nil }
    guard !JSONEntryFinder.isID(key), !JSONEntry.isStatusName(key) else { return nil }

    let saysMore = members.contains { member in
      member.key != key && (isReadersOwn(member) || isDetail(member) || isDate(member))
    }
    return saysMore ? key : nil
  }

  /// Whether a member is an object about a book's author, series, publisher, cover or library, or the review of it.
  func isDetail(_ member: JSONValue.Member) -> Bool {
    guard member.value.isObject else { return false }
    let column = meaning(of: member.key)
    return [.series, .publisher, .cover, .review].contains(column) || column.group == .people || member.key == "library"
  }

  /// Whether a member has the reader's rating, review or reading, by itself or in a section.
  private func isReadersOwn(_ member: JSONValue.Member) -> Bool {
    if [.rating, .review, .notes].contains(meaning(of: member.key)) { return !member.value.isArray }
    // An object under "read" is more likely a book on that shelf.
    if member.value.isObject {
      return !nameBook(member.value.members) && member.value.members.contains { isDate($0) && showsReading($0) }
    }
    return showsReading(member) && !member.value.elements.contains(where: \.isObject)
  }

  private func isDate(_ member: JSONValue.Member) -> Bool {
    let column = meaning(of: member.key)
    return member.value.text != nil && column != .modified && (column.holdsDates || [.date, .isRead].contains(column))
  }

  private func isTitle(_ member: JSONValue.Member) -> Bool {
    meaning(of: member.key) == .title && JSONItem.text(of: member.value, in: .title) != nil
  }

  /// Whether `--map` names a member of this part as the title.
  private func hasMappedTitle(_ part: JSONValue.Member) -> Bool {
    !mapped.isEmpty && part.value.members.contains { mappedColumn(part.key + "." + $0.key) == .title }
  }
}
