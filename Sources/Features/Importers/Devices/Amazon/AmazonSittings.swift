import Books

/// The sittings in Amazon's archive, which become the time read on each day.
final class AmazonSittings: DeviceLog {
  static let dialect: Dialect = Dialect(
    log: .amazonSittings, knownBy: ["product_name, start_time, total_reading_milliseconds"], [(.title, "product_name")])
  static let headings: [String] = ["ASIN", "product_name", "start_time", "end_time", "total_reading_milliseconds"]

  private var shelf: DeviceShelf<String> = DeviceShelf()

  func add(_ cells: [String], at place: Place, collector: Collector) throws {
    let asin = AmazonArchive.value(cells[0])
    guard let title = AmazonArchive.value(cells[1]) else {
      shelf.passOver("sitting with no title")
      return
    }
    guard let time = AmazonArchive.value(cells[2]) ?? AmazonArchive.value(cells[3]),
      let length = AmazonArchive.value(cells[4])
    else {
      shelf.passOver("sitting with no time")
      return
    }

    let millisecondsPerDay = 1000 * Double(PartialDate.secondsPerDay)
    guard let milliseconds = LooseNumber.decimal(length), (0...millisecondsPerDay).contains(milliseconds) else {
      try collector.reject("\(length.quotedForMessage) is not the length of a sitting", at: place, text: title)
      return
    }
    guard let day = PartialDate(timeOnDevice: time) else {
      try collector.reject(
        "\(time.quotedForMessage) is not a time such as 2025-09-27T05:37:35Z", at: place, text: title)
      return
    }

    let index = try shelf.index(of: asin ?? title) { AmazonArchive.book(titled: title, asin: asin, at: place) }
    shelf.books[index].secondsByDay[day, default: 0] += Int((milliseconds / 1000).rounded())
  }

  func send(to collector: Collector) throws {
    try shelf.send(to: collector) { _, book in
      book.seconds < DeviceBook.leastSeconds ? "book open for under ten minutes" : nil
    }
  }
}
