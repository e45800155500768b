import Books

/// Infers a book's readings from the pages that were looked at, oldest first.
///
/// The number of pages changes with the size of the type, so the book is divided into a hundred parts instead. It is
/// finished once most parts have been seen, with one near its start and one at its very end. So a jump to the last page
/// finishes nothing. After a finish, a return to the start may begin another reading.
struct PageTracker {
  private static let partCount: Int = 100
  private static let partsToFinish: Int = 78
  private static let opening: Range<Int> = 0..<20
  private static let ending: Range<Int> = 98..<100
  /// Looking again at fewer parts than these is no reread.
  private static let partsToReread: Int = 20

  private(set) var secondsByDay: [PartialDate: Int] = [:]
  private var finished: [Reading] = []
  /// These two are about the reading that is under way.
  private var started: PartialDate?
  private var seenParts: Set<Int> = []

  var readings: [Reading] { isUnderWay ? finished + [Reading(started: started)] : finished }

  var status: Status? {
    if isUnderWay { return .reading }
    return finished.isEmpty ? nil : .read
  }

  private var isUnderWay: Bool { started != nil && (finished.isEmpty || seenParts.count >= Self.partsToReread) }

  mutating func add(page: Int, of total: Int, on day: PartialDate, seconds: Int) {
    secondsByDay[day, default: 0] += seconds

    // A page may be beyond a total that is out of date. Its place is then unknown.
    let mostPages = 1_000_000
    guard (1...mostPages).contains(total), (1...total).contains(page) else { return }
    let first = (page - 1) * Self.partCount / total
    let last = (page * Self.partCount - 1) / total

    if started == nil {
      guard finished.isEmpty || Self.opening.contains(first) else { return }
      started = day
    }

    let countBefore = seenParts.count
    seenParts.formUnion(first...last)
    guard seenParts.count > countBefore, hasSeenAll else { return }

    finished.append(Reading(started: started, finished: day))
    started = nil
    seenParts = []
  }

  private var hasSeenAll: Bool {
    guard seenParts.count >= Self.partsToFinish else { return false }
    return Self.opening.contains(where: seenParts.contains) && Self.ending.contains(where: seenParts.contains)
  }
}
