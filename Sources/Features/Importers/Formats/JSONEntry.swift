import Books
import JSON

/// The JSON value of one book, and what the JSON around it says about the book.
struct JSONEntry {
  /// What the lists and groups around an entry say.
  ///
  /// In `{"2023": {"to_read": [{"title": "Emma"}]}}`, the period is 2023, and the list and the shelf are "to_read".
  struct Context {
    /// The key of the array, or of the object of books, that holds the entry.
    var list: String?
    /// The title of the group that the entry is in.
    var group: String?
    /// The author that the group names.
    var author: JSONValue = .null
    /// The series that the group names.
    var series: JSONValue = .null
    /// The year or month of reading that the groups around the entry are named after.
    var period: PartialDate?
    /// The name of a status, such as "to_read", that one of those groups has.
    var shelf: String?

    /// The context one level down, inside a group or a key of this name.
    ///
    /// A name that is neither a period nor a status is kept only if `isGroup` is true.
    func entering(_ name: String, isGroup: Bool) -> Context {
      var inner = self
      if let period = period(named: name) {
        inner.period = period
        inner.group = period.description
      } else if JSONEntry.isStatusName(name) {
        inner.shelf = name.spacingCamelCase
      } else if isGroup {
        inner.group = name
      }
      return inner
    }

    /// The year in a name such as "2023", or the month in a name such as "March" within a year.
    private func period(named name: String) -> PartialDate? {
      if let year = PlainJSON.year(named: name), let date = PartialDate(year: year) {
        return date
      }
      guard let period, let month = LooseDate.month(named: name.folded) else { return nil }
      return PartialDate(year: period.year, month: month)
    }
  }

  let value: JSONValue
  /// The key of the member whose value this is. Nil for an element of an array.
  var key: String?
  var context: Context = Context()
  /// Whether the entry is among others that are named by their titles. Then a key or a bare text such as "1984" is a
  /// title, though it looks like an id.
  var isAmongTitles: Bool = false

  /// The name that helps `JSONShape` to recognize a service's format: the key if that is an id, or else the list.
  var container: String? {
    if let key, JSONEntryFinder.isID(key) { return key }
    return context.list
  }

  /// Whether a key, such as "to_read" or "currentlyReading", names a status.
  static func isStatusName(_ key: String) -> Bool {
    Shelf(key.spacingCamelCase).status != nil
  }
}
