import Books

/// The finished books in Amazon's archive.
///
/// The first cell, such as `B002RI9176_2025-09-27_MANUAL`, has the ASIN, the day, and whether the reader ticked the
/// book or the Kindle saw its end.
final class AmazonFinishes: DeviceLog {
  private struct Finish {
    let book: Int
    let day: PartialDate
    let isTicked: Bool
  }

  static let dialect: Dialect = Dialect(
    log: .amazonFinishes, knownBy: ["asin_date_and_content_type, product_name"], [(.title, "product_name")])
  static let headings: [String] = ["asin_date_and_content_type", "product_name"]

  /// A book that is finished again within this many days was only opened at its end.
  private static let fewestDaysToReread: Int = 60

  private var shelf: DeviceShelf<String> = DeviceShelf()
  private var finishes: [Finish] = []

  func add(_ cells: [String], at place: Place, collector: Collector) throws {
    guard let title = AmazonArchive.value(cells[1]) else {
      shelf.passOver("book with no title")
      return
    }
    let parts = cells[0].pieces(between: "_", keepingEmpty: true)
    guard parts.count >= 3, let day = PartialDate(timeOnDevice: parts[1]) else {
      try collector.reject("\(cells[0].quotedForMessage) is not an ASIN, a day and a kind", at: place, text: title)
      return
    }

    let asin = AmazonArchive.value(parts[0])
    let index = try shelf.index(of: asin ?? title) { AmazonArchive.book(titled: title, asin: asin, at: place) }
    shelf.books[index].builder.record.status = .read
    finishes.append(Finish(book: index, day: day, isTicked: parts[2].uppercased() != "AUTOMATIC"))
  }

  func send(to collector: Collector) throws {
    let daysOfTidying = DeviceBook.daysOfTidying(among: finishes.filter(\.isTicked).map(\.day))
    for finish in finishes.sorted(by: { $0.day < $1.day }) {
      if finish.isTicked {
        if !daysOfTidying.contains(finish.day) {
          shelf.books[finish.book].builder.record.ticked = finish.day
        }
        continue
      }

      let lastEnd = shelf.books[finish.book].builder.record.readings.last?.finished
      if let lastEnd, finish.day.dayNumber - lastEnd.dayNumber < Self.fewestDaysToReread { continue }
      shelf.books[finish.book].builder.record.readings.append(Reading(finished: finish.day))
    }

    shelf.passOver(DeviceBook.dayOfTidying, count: daysOfTidying.count)
    try shelf.send(to: collector) { _, _ in nil }
  }
}
