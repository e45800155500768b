/// Holds entries back until the surveys can decide how to read them, and keeps the other events in step.
///
/// The first entries of each list wait. So does a later entry with a cell that raises a new question, such as the first
/// 03/04/2021 of its column, with all that follow it. They wait until the file ends or the buffer is full.
struct SurveyBuffer {
  /// An entry or another event, in the file's order.
  enum Item {
    /// `text` is the entry as the file has it, in case it is rejected.
    case entry(Entry, text: String)
    case event(ImportEvent)
  }

  private var surveys: [any Survey]
  private var items: [Item] = []
  private var byteCount: Int = 0
  /// The number of entries of a service's list that wait for its first survey.
  private var serviceEntryCount: Int = 0

  init(options: ReadOptions) {
    surveys = [
      TypeSurvey(), ColumnSurvey(), PrivacySurvey(), TimeSurvey(), MonthSurvey(), YearSurvey(given: options.readIn),
      SittingSurvey(),
      LayoutSurvey(), NameSurvey(), DateSurvey(), RatingSurvey(),
    ]
  }

  var isEmpty: Bool { items.isEmpty }

  /// A service writes all its rows alike, so fewer of them are enough.
  var isFull: Bool { byteCount >= Limits.heldBytes || serviceEntryCount >= Limits.surveyedEntries }

  /// The entry with the surveys' decisions applied. Nil if it has to wait.
  func passing(_ entry: Entry) -> Entry? {
    guard items.isEmpty, entry.list.isSurveyed else { return nil }

    var entry = entry
    for index in surveys.indices {
      if surveys[index].mustWait(for: entry) { return nil }
      surveys[index].apply(to: &entry)
    }
    return entry
  }

  mutating func hold(_ entry: Entry, text: String) {
    items.append(.entry(entry, text: text))
    // The text is held twice: whole, and in the cells.
    byteCount += 2 * text.utf8.count + entry.cells.count * MemoryLayout<Cell>.stride + MemoryLayout<Item>.stride
    if !entry.style.isHomemade, !entry.list.isSurveyed {
      serviceEntryCount += 1
    }
  }

  /// `size` is the number of bytes that the event holds.
  mutating func hold(_ event: ImportEvent, size: Int) {
    items.append(.event(event))
    byteCount += size + MemoryLayout<Item>.stride
  }

  /// Empties the buffer. Returns the surveys' remarks, and then all that waited, with the decisions applied.
  mutating func release() throws -> [Item] {
    var entries: [Entry] = []
    for case .entry(let entry, _) in items {
      entries.append(entry)
    }

    var released: [Item] = []
    for index in surveys.indices {
      released += try surveys[index].decide(from: entries).map(Item.event)
      for place in entries.indices {
        surveys[index].apply(to: &entries[place])
      }
    }

    var surveyed = entries.makeIterator()
    for item in items {
      if case .entry(_, let text) = item, let entry = surveyed.next() {
        entry.list.isSurveyed = true
        released.append(.entry(entry, text: text))
      } else {
        released.append(item)
      }
    }

    items = []
    byteCount = 0
    serviceEntryCount = 0
    return released
  }
}
