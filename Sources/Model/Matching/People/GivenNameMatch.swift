/// Compares the folded given names of two people who have the same surname.
enum GivenNameMatch {
  typealias Words = ArraySlice<String>

  /// A short form such as "Dan" has at least this many letters.
  private static var leastLettersInShortForm: Int { 3 }
  /// A name that is only a letter or two longer is another name: Paul and Paula, Daniel and Danielle.
  private static var leastLettersDropped: Int { 3 }

  /// "John A." is the `same` as "John" and "J. Adam", `partial` with "Adam", and `different` from "John B.".
  static func likeness(_ left: Words, _ right: Words) -> Person.Likeness {
    guard !left.isEmpty, !right.isEmpty else { return .partial }

    if zip(left, right).allSatisfy(agree) { return .same }
    if areInitials(left, of: right) || areInitials(right, of: left) { return .same }

    let isPartial = if left.count > right.count { occur(right, in: left) } else { occur(left, in: right) }
    return isPartial ? .partial : .different
  }

  /// Whether two names can be one: "William" agrees with "W.", "Will" and "Bill".
  static func agree(_ left: String, _ right: String) -> Bool {
    if left.utf8.count <= right.utf8.count { return isForm(left, of: right) }
    return isForm(right, of: left)
  }

  private static func isForm(_ short: String, of long: String) -> Bool {
    if short == long { return true }

    let isInitial = short.count == 1 && short.isASCII
    if isInitial, long.hasPrefix(short) { return true }

    let mayBeShortForm = short.count >= leastLettersInShortForm && long.count >= short.count + leastLettersDropped
    if mayBeShortForm, long.hasPrefix(short) { return true }

    return fullForms[short, default: short] == fullForms[long, default: long]
  }

  /// "JRR" for "John Ronald Reuel".
  private static func areInitials(_ initials: Words, of names: Words) -> Bool {
    guard initials.count == 1, names.count > 1 else { return false }
    return initials.joined().elementsEqual(names.compactMap(\.first))
  }

  /// Whether each of the names agrees with one of `allNames`, in their order.
  private static func occur(_ names: Words, in allNames: Words) -> Bool {
    var rest = allNames
    for name in names {
      guard let index = rest.firstIndex(where: { agree(name, $0) }) else { return false }
      rest = rest[(index + 1)...]
    }
    return true
  }

  /// Short forms and other spellings of first names, each with the usual full form.
  static let fullForms: [String: String] = [
    "andy": "andrew", "bill": "william", "bob": "robert", "charlie": "charles", "chuck": "charles", "dave": "david",
    "dick": "richard", "ed": "edward", "jim": "james", "jimmy": "james", "joe": "joseph", "kate": "katherine",
    "larry": "lawrence", "liz": "elizabeth", "mike": "michael", "nick": "nicholas", "pete": "peter", "steve": "stephen",
    "steven": "stephen", "sue": "susan", "ted": "edward", "tom": "thomas", "tony": "anthony", "josh": "joshua",
    "phil": "philip", "phillip": "philip", "lev": "leo", "fedor": "fyodor", "feodor": "fyodor",
  ]
}
