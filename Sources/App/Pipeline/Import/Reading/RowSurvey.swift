import Books

/// What a file's rows show when they are taken together.
struct RowSurvey {
  private static let mostFutureDates: Int = 5

  /// The newest date of any row that is not in the future.
  private(set) var newestPastDate: PartialDate?
  /// The latest few dates in the future. Such a date is a typing error, or the clock is behind.
  private var futureDates: Set<PartialDate> = []
  /// The future begins after this day, since it is tomorrow already in some time zones.
  private let tomorrow: PartialDate? = .tomorrow
  private(set) var sample: ListSample = ListSample()
  /// The fields that some row has a column for.
  private(set) var stated: FieldSet = []
  /// Whether some row is from an export for others, which lacks the private books.
  var isForOthers: Bool = false

  /// The future dates and the newest past one, newest first.
  var dates: [PartialDate] {
    var dates = futureDates.sorted(by: >)
    if let newestPastDate {
      dates.append(newestPastDate)
    }
    return dates
  }

  mutating func add(_ record: borrowing Record) {
    sample.add(record)
    stated.formUnion(record.stated)

    guard let date = record.latestActivity else { return }
    if let tomorrow, date > tomorrow {
      addFutureDate(date)
    } else if let newest = newestPastDate {
      newestPastDate = max(date, newest)
    } else {
      newestPastDate = date
    }
  }

  private mutating func addFutureDate(_ date: PartialDate) {
    futureDates.insert(date)
    if futureDates.count > Self.mostFutureDates, let earliest = futureDates.min() {
      futureDates.remove(earliest)
    }
  }
}
