import Books
import Importers
import XCTest

/// All that reading one file gave.
struct Imported {
  var detection: Detection?
  var records: [Record] = []
  var references: [Reference] = []
  /// Each as "place: reason".
  var rejections: [String] = []
  var rejectedText: [String] = []
  var warnings: [String] = []
  var notes: [String] = []
  var doubts: [String] = []
  var columns: [ColumnReport] = []
  var covers: [[UInt8]] = []
  var sheets: [SheetReport] = []

  init(_ text: String, name: String = "file", _ configure: (inout ReadOptions) -> Void = { _ in }) throws {
    try self.init(bytes: Array(text.utf8), name: name, configure)
  }

  init(bytes: some Sequence<UInt8>, name: String = "file", _ configure: (inout ReadOptions) -> Void = { _ in }) throws {
    var options = ReadOptions()
    configure(&options)
    try Importer.read(ImportInput(bytes: Array(bytes), name: name), options: options) { event in
      switch event {
      case .detected(let found): detection = found
      case .record(let record): records.append(record)
      case .reference(let reference): references.append(reference)
      case .warning(let warning): warnings.append(warning)
      case .note(let note): notes.append(note)
      case .doubt(let doubt): doubts.append(doubt)
      case .columns(let reports): columns = reports
      case .cover(let bytes): covers.append(bytes)
      case .sheets(let reports, _): sheets = reports
      case .progress, .ownRow, .unendedRow, .headings, .sheetBegins: break
      case .rejected(let rejection):
        rejections.append("\(rejection.place): \(rejection.reason)")
        rejectedText.append(rejection.text)
      }
      XCTAssertNotNil(detection, "an event came before the detection")
    }
  }

  var unknownColumns: [String] { columns.filter(\.isUnknown).map(\.heading) }

  var titles: [String?] { records.map(\.title) }

  func first() throws -> Record { try XCTUnwrap(records.first) }
}

/// The message that a file is refused with.
func refusal(_ read: @autoclosure () throws -> Imported) -> String {
  do {
    return "not refused: \(try read().titles)"
  } catch {
    return "\(error)"
  }
}

extension Record {
  /// Such as "Homer" and "Alexander Pope (translator)".
  var people: [String] {
    contributors.map { person in
      guard let role = person.role else { return person.name }
      return "\(person.name) (\(role))"
    }
  }

  /// The readings, such as "2021-03-01..2021-03-04" and "..2020".
  var spans: [String] {
    readings.map { reading in
      let start = reading.started?.description ?? ""
      let finish = reading.finished?.description ?? ""
      return "\(start)..\(finish)"
    }
  }

  /// The identifiers, such as "goodreads:7".
  var ids: [String] { identifiers.map { "\($0.scheme.rawValue):\($0.value)" } }

  func extra(_ name: String) -> String? { extras.first { $0.name == name }?.value }
}
