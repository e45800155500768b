import Books
import JSON

/// Finds the books in JSON, however they are listed, keyed or grouped.
///
/// People's own files have no schema, so the finder walks the document and gives each member a role by its key and its
/// value. Each of these holds one entry:
///
///     {"books": [{"title": "Emma"}]}                             a list
///     {"Emma": {"author": "Jane Austen"}}                        a keyed book
///     {"to_read": ["Emma"], "books": []}                         a bare list, beside a list of books
///     [{"title": "Classics", "books": [{"title": "Emma"}]}]      a group
///
/// What the lists and groups say about a book is passed along in its `JSONEntry.Context`.
final class JSONEntryFinder {
  typealias Handler = (JSONEntry) throws -> Void

  /// What one member of an object is.
  private enum Role {
    /// An array of books or of groups.
    case list
    /// One book, under its id or its title.
    case keyedBook
    /// An array of titles or ISBNs.
    case bareList
    /// An object with books somewhere inside it.
    case group
    /// It stands where a book or a list of books was to be expected, but holds none.
    case stray
    /// Anything else, such as a count or the name of the file's owner.
    case other
  }

  /// What an object holds as a whole, on which the role of each member depends.
  private struct Contents {
    let hasLists: Bool
    let hasKeyedBooks: Bool
  }

  /// The keys whose arrays may be long, so that their elements are read as they arrive.
  static let listKeys: Set<String> = ["books", "docs", "entries", "reading_log_entries", "items"]

  /// The most keys or groups that a warning names.
  private static let maxReported: Int = 8

  /// The first few keys that stood among those of books, but held none.
  private(set) var strayKeys: [String] = []
  /// The first few groups that have a rating, a review or notes of their own, which belong to no book.
  private(set) var ratedGroups: [String] = []
  private let plain: PlainJSON

  init(plain: PlainJSON) {
    self.plain = plain
  }

  /// Whether a key is a book's id. LibraryThing keys its books by number, and the Books API by "ISBN:…" and the like.
  static func isID(_ key: String) -> Bool {
    OpenLibraryEntry.isBibkey(key)
  }

  // MARK: Walking

  /// Finds the entries in an element of an array.
  ///
  /// An element that is neither a nested list nor a group is an entry, even if it is no book, so that it is counted.
  func findEntries(
    inElement value: JSONValue, context: JSONEntry.Context = JSONEntry.Context(), _ handle: Handler
  ) throws {
    if value.isArray, value.elements.contains(where: \.isObject) {
      for element in value.elements {
        try findEntries(inElement: element, context: context, handle)
      }
    } else if isPlain(value, in: context.list), isGroup(value) {
      try findEntries(inObject: value, context: enter(group: value, from: context), handle)
    } else {
      try handle(JSONEntry(value: value, context: context))
    }
  }

  /// Finds the entries in an object's lists and groups, and those that are its members.
  ///
  /// - Parameters:
  ///   - hadKeyedBooks: Keyed books were taken out of the object while it was parsed.
  ///   - hadEntries: Entries of no known service's shape were found earlier in the file.
  /// - Returns: Whether the object has any list or keyed book, at any depth.
  @discardableResult
  func findEntries(
    inObject object: JSONValue, context: JSONEntry.Context = JSONEntry.Context(), hadKeyedBooks: Bool = false,
    hadEntries: Bool = false, _ handle: Handler
  ) throws -> Bool {
    let listCount = lists(in: object).count
    let hasLists = listCount > 0
    let isKeyedByTitles = object.members.contains { isKeyedByTitle($0, isBesideLists: hasLists) }
    let hasKeyedBooks = hadKeyedBooks || object.members.contains { isKeyedBook($0, isBesideLists: hasLists) }
    let contents = Contents(hasLists: hasLists, hasKeyedBooks: hasKeyedBooks)
    var hasBooks = hasLists || hasKeyedBooks

    for member in object.members {
      // One of several lists is named for what its books have in common.
      let namesGroup = listCount > 1 && !Self.neutralListNames.contains(member.key.headingKey)
      var inner = context.entering(member.key, isGroup: namesGroup)
      inner.list = member.key
      if namesAuthor(member) {
        inner.author = .string(member.key)
        inner.group = context.group
      }

      switch role(of: member, in: object, contents: contents, allowsBareLists: hasBooks || hadEntries) {
      case .list:
        for element in member.value.elements {
          try findEntries(inElement: element, context: inner, handle)
        }

      case .keyedBook:
        // In {"reading": {"title": "Emma"}} the key is the book's shelf.
        let keyIsShelf = plain.namesBook(member.value) && JSONEntry.isStatusName(member.key)
        let bookContext = keyIsShelf ? inner : context
        try handle(
          JSONEntry(value: member.value, key: member.key, context: bookContext, isAmongTitles: isKeyedByTitles))

      case .bareList:
        for element in member.value.elements {
          try handle(JSONEntry(value: element, context: inner, isAmongTitles: true))
        }

      case .group:
        let groupContext = enter(group: member.value, from: inner)
        if try findEntries(inObject: member.value, context: groupContext, handle) {
          hasBooks = true
        }

      case .stray:
        if strayKeys.count < Self.maxReported {
          strayKeys.append(member.key)
        }

      case .other:
        break
      }
    }
    return hasBooks
  }

  /// Whether a member is such as `"Jane Austen": [{"title": "Emma"}]`. Books with authors may be listed by their reader.
  private func namesAuthor(_ member: JSONValue.Member) -> Bool {
    guard member.value.isArray, member.key.has(" "), member.key.isPlainlyName else { return false }
    return !member.value.elements.contains { plain.has([.authors, .familyName], in: $0) }
  }

  /// The context inside a group, which takes its name and its author from the group's own members.
  private func enter(group: JSONValue, from context: JSONEntry.Context) -> JSONEntry.Context {
    func value(meaning columns: [Column]) -> JSONValue? {
      group.members.first { $0.value.text != nil && columns.contains(plain.meaning(of: $0.key)) }?.value
    }

    var inner = context
    let name =
      value(meaning: [.title]) ?? value(meaning: [.fallbackTitle, .status, .year, .finished]) ?? group["label"]
    if let title = name.text {
      inner = context.entering(title, isGroup: true)

      let hasOpinion = value(meaning: [.rating, .review, .notes]) != nil
      if hasOpinion, ratedGroups.count < Self.maxReported {
        ratedGroups.append(title)
      }
    }
    if let author = value(meaning: [.authors]) {
      inner.author = author
    }
    if let series = value(meaning: [.series]) {
      inner.series = series
    }
    return inner
  }

  // MARK: The role of a member

  /// The first rule that fits gives the role.
  private func role(
    of member: JSONValue.Member, in object: JSONValue, contents: Contents, allowsBareLists: Bool
  ) -> Role {
    if isList(member, of: object) { return .list }
    if isKeyedBook(member, isBesideLists: contents.hasLists) { return .keyedBook }
    if contents.hasKeyedBooks, isSparseKeyedBook(member) { return .keyedBook }
    if allowsBareLists, isBareList(member) { return .bareList }
    if isNestedGroup(member, isBesideLists: contents.hasLists) { return .group }
    if isStray(member, among: contents) { return .stray }
    return .other
  }

  /// An array that holds books, or one under a key such as "books" even if it is empty.
  private func isList(_ member: JSONValue.Member, of object: JSONValue) -> Bool {
    guard member.value.isArray else { return false }

    // Open Library lists the books on a subject as "works", beside a count of them.
    let hasListKey = Self.listKeys.contains(member.key) || (member.key == "works" && object.has("work_count"))
    if hasListKey { return true }

    // Beside "books", a list of "series" is one of their names. Lists and shelves count if they have books inside.
    let key = member.key.headingKey
    let isOfOtherThings = PlainJSON.listsOfOtherThings.contains(key) || (key == "series" && object.has("books"))
    return member.value.elements.contains { element in
      guard holdsBooks(element) else { return false }
      guard isOfOtherThings else { return true }
      if isGroup(element) { return true }
      if plain.has([.isbn, .isbn13, .pages], in: element) { return true }
      if key == "series" { return false }
      return !plain.isOtherThing(element, in: key)
    }
  }

  /// An object that is one book, as in `"12": {…}` or `"Emma": {"author": "Jane Austen"}`.
  ///
  /// Beside a list of books, an object that has a title may be about the list, which a key such as "meta" shows.
  private func isKeyedBook(_ member: JSONValue.Member, isBesideLists: Bool) -> Bool {
    let value = member.value
    guard value.isObject, !isGroup(value) else { return false }
    if Self.isID(member.key) { return true }
    // An author, a cover or a library may have a title too.
    if plain.meanings.isDetail(member), !plain.has([.authors, .isbn, .isbn13], in: value) { return false }

    if isAboutTheFile(member.key) {
      guard !isBesideLists, isBook(value) else { return false }
      return value.members.count == 1 || plain.describesBook(value)
    }
    if isBesideLists {
      return plain.namesBook(value) || plain.has([.authors], in: value)
    }
    return isBook(value) || plain.describesBook(value)
  }

  /// A keyed book whose key must be its title, since its value does not name it.
  private func isKeyedByTitle(_ member: JSONValue.Member, isBesideLists: Bool) -> Bool {
    !Self.isID(member.key) && isKeyedBook(member, isBesideLists: isBesideLists) && !isBook(member.value)
  }

  /// What counts as a book only among keyed books: `"9780141439587": "Emma"`, or `"Emma": {}`.
  private func isSparseKeyedBook(_ member: JSONValue.Member) -> Bool {
    guard member.value.isObject else { return Self.isID(member.key) }
    return !isAboutTheFile(member.key) && !isGroup(member.value)
  }

  /// ISBNs under any key, or titles under the name of a status, as in `"to_read": ["Emma"]`.
  private func isBareList(_ member: JSONValue.Member) -> Bool {
    let texts = member.value.elements.compactMap(\.text)
    guard !texts.isEmpty, texts.count == member.value.elements.count else { return false }

    if texts.allSatisfy({ ISBN($0) != nil }) { return true }
    return JSONEntry.isStatusName(member.key) && !texts.allSatisfy(\.isDigits)
  }

  /// An object with books inside, as in `"data": {"books": […]}`.
  ///
  /// Beside lists, an object under a key such as "meta" counts only if it has a list of its own.
  private func isNestedGroup(_ member: JSONValue.Member, isBesideLists: Bool) -> Bool {
    guard member.value.isObject, isGroup(member.value) || wrapsBooks(member.value) else { return false }
    guard isBesideLists, isAboutTheFile(member.key) else { return true }
    return !lists(in: member.value).isEmpty
  }

  /// Any other member of an object of keyed books, or a value under an unknown key, unless it is about the file.
  private func isStray(_ member: JSONValue.Member, among contents: Contents) -> Bool {
    guard !isAboutTheFile(member.key) else { return false }
    if contents.hasKeyedBooks, !contents.hasLists { return true }
    return !member.value.elements.isEmpty && plain.meaning(of: member.key) == .unknown
  }

  // MARK: What a value is

  /// The members of an object that are lists of books.
  func lists(in object: JSONValue) -> [JSONValue.Member] {
    object.members.filter { isList($0, of: object) }
  }

  /// Whether a value has a known service's shape, or has a title or an id such as an ISBN.
  func isBook(_ value: JSONValue) -> Bool {
    !isPlain(value) || plain.namesBook(value)
  }

  /// Whether an object has a list that is not empty, or a keyed book, at any depth.
  func wrapsBooks(_ value: JSONValue) -> Bool {
    if lists(in: value).contains(where: { !$0.value.elements.isEmpty }) { return true }

    return value.members.contains { member in
      guard member.value.isObject else { return false }
      return isKeyedBook(member, isBesideLists: false) || wrapsBooks(member.value)
    }
  }

  /// Whether an object is a group of books, such as a shelf or a year, rather than one book.
  ///
  /// A group may have a title, as a book has. One that has an author too is a book, unless it lists books under a key
  /// such as "books".
  func isGroup(_ value: JSONValue) -> Bool {
    guard value.members.contains(where: { $0.value.isContainer }), isPlain(value) else { return false }

    let containers = plain.meanings.members(of: value).filter { $0.value.isContainer }
    let namedLists = containers.filter { Self.listKeys.contains($0.key.lowercased()) }
    let listsBooks = namedLists.contains { $0.value.elements.contains(where: holdsBooks) }
    if listsBooks { return true }

    guard plain.namesBook(value) else {
      let isEmptyGroup = !namedLists.isEmpty && !plain.describesBook(value)
      return isEmptyGroup || wrapsBooks(.object(containers))
    }

    // It has a title or an id, so it is a book unless more shows that it is a group.
    if plain.has([.authors, .familyName, .isbn, .isbn13], in: value) { return false }
    if namedLists.contains(where: { $0.key.lowercased() == "books" }) { return true }
    return containers.contains(where: listsOtherBooks)
  }

  /// An array of books under a key that means no field and no part of a book, such as "volumes" but not "editions".
  private func listsOtherBooks(_ member: JSONValue.Member) -> Bool {
    guard member.value.isArray, plain.meaning(of: member.key).lacksField else { return false }
    guard !Self.partsOfBook.contains(member.key.headingKey) else { return false }
    guard !JSONKeys.namesOtherThing(member.key) else { return false }
    return member.value.elements.contains(where: holdsBooks)
  }

  /// The key of a list of objects at any depth, apart from those about the file. Nil if there is none.
  func keyOfFilledList(in value: JSONValue) -> String? {
    for member in value.members where !isAboutTheFile(member.key) {
      if member.value.isArray, member.value.elements.contains(where: \.isObject), !hasOnlyGroups(member.value) {
        return member.key
      }
      if let key = keyOfFilledList(in: member.value) { return key }
    }
    return nil
  }

  /// Whether a list has only groups, such as shelves that have no books yet.
  private func hasOnlyGroups(_ list: JSONValue) -> Bool { list.elements.allSatisfy(isGroup) }

  /// Whether a value is a book, or has books anywhere inside it.
  private func holdsBooks(_ value: JSONValue) -> Bool {
    if isBook(value) || wrapsBooks(value) { return true }
    return value.isArray && value.elements.contains(where: holdsBooks)
  }

  /// Whether a value has no known service's shape.
  private func isPlain(_ value: JSONValue, in list: String? = nil) -> Bool {
    JSONShape(of: value, in: list, as: nil) == .plain
  }

  // MARK: Keys

  private func isAboutTheFile(_ key: String) -> Bool {
    Self.keysAboutTheFile.contains(key.headingKey)
  }

  private static let keysAboutTheFile: Set<String> = wordSet(
    """
    meta metadata info about user owner profile account settings config options preferences pagination paging page links
    query request feed site stats statistics summary totals total count version schema format exported exportedat
    updated updatedat lastupdated generated generatedat comment status filter filters search params list header
    """)

  /// The names of lists that say nothing about their books.
  private static let neutralListNames: Set<String> = listKeys.union(
    wordSet("data results list library rows records all works other others"))

  /// The keys of lists within one book, whose elements may have titles too.
  private static let partsOfBook: Set<String> = wordSet(
    "editions formats copies chapters contents toc quotes highlights reviews reads links files")
}
