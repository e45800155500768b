import Books
import JSON

/// A list with an object for each time that a book was read.
///
/// `"reads": [{"start": "2020", "end": "2021-03", "rating": 4}]` has the range "2020..2021-03", and a rating as its
/// detail.
struct JSONReadings {
  private(set) var ranges: [String] = []
  /// Whether any reading has more than its dates.
  private(set) var hasDetails: Bool = false
  /// What the latest reading has besides its dates.
  private(set) var latestDetails: [JSONValue.Member] = []

  private static let wordsForReadings: Set<String> = wordSet(
    "read reads reading readings reread rereads readthroughs history dates log")
  /// A list with one of these words in its key, or among the keys of its objects, has one object for each sitting.
  private static let wordsForSittings: Set<String> = wordSet("sessions progress page pages minutes duration percent")

  /// Nil if the value is no such list.
  init?(_ list: JSONParts.Value, key: String, keys: JSONKeys) {
    guard list.json.isArray || list.column == .readings else { return nil }
    let items = list.json.elements
    guard items.contains(where: \.isObject), Self.mayListReadings(list, key: key, keys: keys) else { return nil }

    var latest: PartialDate?
    for item in items {
      var start: String?
      var end = item.text
      var details: [JSONValue.Member] = []

      for member in item.members {
        let column = keys.meaning(of: member.key)
        let text = JSONItem.text(of: member.value, in: .finished)
        // "finished" may hold a date, or yes or no.
        let isAnswer = text?.flag != nil

        if column == .started || column == .mayBeStarted {
          start = start ?? text
        } else if [.finished, .mayBeFinished, .isRead].contains(column), !isAnswer {
          end = text ?? end
        } else if column == .date || column == .year, end == nil {
          end = text
        } else if !member.value.leaves.isEmpty {
          details.append(member)
        }
      }
      guard start != nil || end != nil else { continue }

      let range = (start ?? "") + ".." + (end ?? "")
      ranges.append(range)
      hasDetails = hasDetails || !details.isEmpty

      let reading = DateSpan(range)?.reading(in: nil)
      let date = reading?.finished ?? reading?.started
      if let date, let latest, date < latest { continue }
      latest = date ?? latest
      latestDetails = details
    }
    guard !ranges.isEmpty else { return nil }
  }

  private static func mayListReadings(_ list: JSONParts.Value, key: String, keys: JSONKeys) -> Bool {
    if [.readings, .finished, .isRead].contains(list.column) { return true }
    guard list.column.lacksField, keys.mappedColumn(list.heading) == nil else { return false }

    let words = key.headingWordsWithNumbers
    guard words.contains(where: wordsForReadings.contains), !JSONKeys.namesOtherThing(key) else { return false }

    let itemKeys = list.json.elements.prefix(1).flatMap(\.members).map(\.key)
    let allWords = words + itemKeys.flatMap(\.headingWordsWithNumbers)
    guard !allWords.contains(where: wordsForSittings.contains) else { return false }

    // Under "history" or "log", a bare "date" may be that of any event.
    let isPlainlyReadings = words.contains { $0.hasSuffix("reads") || $0 == "readings" || $0 == "readthroughs" }
    return isPlainlyReadings || itemKeys.contains { [.finished, .isRead, .started].contains(keys.meaning(of: $0)) }
  }
}
