import Books
import Platform

/// The archive that Amazon sends when it is asked for the reader's data.
///
/// Two of its files are read. The others hold serial numbers and order numbers, and are never opened.
package enum AmazonArchive {
  private static let sittings: String = "kindle.reading-insights-sessions_with_adjustments"
  private static let finishes: String = "kindle.useruniquetitlescompleted"
  /// How those of its files and folders start that no reader would name so.
  private static let tellingNames: [String] = [
    sittings, finishes, "kindle.devices.", "kindle.readinginsights", "kindle.kindledocs",
  ]
  /// What Amazon writes in a cell that has no value.
  private static let noValues: [String] = ["not available", "not applicable"]

  static let refusalOfOtherFile: Refusal = Refusal(
    "this file of Amazon's archive has serial numbers and no titles; import the whole archive instead")

  /// Whether the file or one of its folders has a name such as `Kindle.Devices.ReadingSession`.
  package static func isOfArchive(_ path: String) -> Bool {
    let names = path.lowercased().split(separator: "/")
    return names.contains { name in tellingNames.contains(where: name.hasPrefix) }
  }

  /// Whether it is one of the two files.
  package static func isRead(_ path: String) -> Bool {
    guard Path.fileExtension(of: path) == "csv", !Path.name(of: path).hasPrefix(".") else { return false }
    let lastParts = path.lowercased().split(separator: "/").suffix(2)
    return lastParts.contains { $0.hasPrefix(sittings) || $0.hasPrefix(finishes) }
  }

  /// Nil for a cell that has no value.
  static func value(_ cell: String) -> String? {
    cell.isEmpty || noValues.contains(cell.lowercased()) ? nil : cell
  }

  /// A personal document has no ASIN, and is known by its title.
  static func book(titled title: String, asin: String?, at place: Place) -> DeviceBook {
    var book = DeviceBook(title: title, at: place)
    book.builder.add(.ownID, asin, from: "ASIN")
    book.builder.add(.asin, asin, from: "ASIN")
    return book
  }
}
