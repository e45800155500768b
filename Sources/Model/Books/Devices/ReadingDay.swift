/// How long a book was read on one day.
package struct ReadingDay: Hashable, Sendable {
  package let day: PartialDate
  package let seconds: Int

  /// Nil unless the date is a day, and the time is more than nothing. A time longer than a day counts as one day.
  package init?(day: PartialDate, seconds: Int) {
    guard day.day != nil, seconds > 0 else { return nil }
    self.day = day
    self.seconds = min(seconds, PartialDate.secondsPerDay)
  }
}

extension [ReadingDay] {
  /// Oldest first.
  package init(secondsByDay: [PartialDate: Int]) {
    self = secondsByDay.sorted { $0.key < $1.key }.compactMap { ReadingDay(day: $0.key, seconds: $0.value) }
  }

  /// To the nearest minute.
  package var minutes: Int { (reduce(0) { $0 + $1.seconds } + 30) / 60 }

  /// Both lists as one. `combine` gives the seconds of a day that both have.
  package func merged(with other: [ReadingDay], by combine: (Int, Int) -> Int) -> [ReadingDay] {
    guard !isEmpty, !other.isEmpty else { return self + other }
    return Self(secondsByDay: Dictionary((self + other).map { ($0.day, $0.seconds) }, uniquingKeysWith: combine))
  }
}
