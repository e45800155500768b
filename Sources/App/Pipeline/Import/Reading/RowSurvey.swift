import Books

/// What a file's rows show when they are taken together.
struct RowSurvey {
  private static let mostFutureDates: Int = 5

  private var newestDate: PartialDate?
  /// A date in the future is a slip, or the clock is behind.
  private var futureDates: Set<PartialDate> = []
  /// It is tomorrow already in some time zones.
  private let tomorrow: PartialDate? = .tomorrow
  private(set) var sample: ListSample = ListSample()
  /// The fields that some row has a column for.
  private(set) var stated: FieldSet = []
  /// Whether some row is from an export for others, which lacks the private books.
  var isForOthers: Bool = false

  /// Newest first.
  var dates: [PartialDate] { futureDates.sorted(by: >) + [newestDate].compactMap { $0 } }
  var newestPastDate: PartialDate? { newestDate }

  mutating func add(_ record: borrowing Record) {
    sample.add(record)
    stated.formUnion(record.stated)
    guard let date = record.latestActivity else { return }
    if let tomorrow, date > tomorrow {
      futureDates.insert(date)
      if futureDates.count > Self.mostFutureDates, let first = futureDates.min() { futureDates.remove(first) }
    } else {
      newestDate = max(date, newestDate ?? date)
    }
  }
}
