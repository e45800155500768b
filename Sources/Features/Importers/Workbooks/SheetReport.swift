import Platform

/// What became of one sheet of a workbook.
package struct SheetReport: Sendable {
  // The reasons in `skipReason` that other code looks for.
  package static let emptySheet: String = "empty"
  package static let notChosen: String = "not chosen"
  static let sittings: String = "a log of sittings"
  package static let noHeading: String = "no heading for titles"

  package var name: String
  /// Why the sheet was not read, or nil if it was.
  package var skipReason: String?
  package var rows: Int = 0
  /// Rows of totals and statistics, which were left out.
  package var statisticsRows: Int = 0
  /// For a sheet without known headings, the options that would read it.
  package var mapOptions: String?

  /// Whether the sheet was skipped for having no cells. It is false for a sheet that was never opened.
  package var isEmpty: Bool { skipReason == Self.emptySheet }

  /// How to take a sheet that was passed over and may hold books. Nil if there is none.
  ///
  /// A source remembers `--sheet`, so the advice names the sheets that were taken too.
  package static func advice(on reports: [SheetReport]) -> String? {
    let passedOver = reports.filter { report in
      guard let reason = report.skipReason, reason != emptySheet, reason != notChosen else { return false }
      return reason != noHeading || report.mapOptions != nil
    }
    guard let sheet = passedOver.first(where: { $0.mapOptions != nil }) ?? passedOver.first else { return nil }

    let names = reports.filter { $0.skipReason == nil }.map(\.name) + [sheet.name]
    let options = names.map { "--sheet \($0.asShellWord)" } + [sheet.mapOptions].compactMap { $0 }
    return "to take \(sheet.name) all the same, use \(options.joined(separator: " "))"
  }
}
