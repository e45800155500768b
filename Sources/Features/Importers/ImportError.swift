/// Why a whole file was refused.
package struct ImportError: Error, CustomStringConvertible {
  package let file: String
  /// Such as "line 12".
  package let place: String?
  package let cause: String

  package init(file: String, place: String? = nil, cause: String) {
    self.file = file
    self.place = place
    self.cause = cause
  }

  package var description: String { [file, place, cause].compactMap { $0 }.joined(separator: ": ") }
}

/// An `ImportError` on its way up to the code that knows the file's name.
struct Refusal: Error {
  let cause: String
  let place: Place?
  /// The fault is in the markup, so inside an archive the member's name says more than the place.
  let isAboutXML: Bool

  init(_ cause: String, at place: Place? = nil, isAboutXML: Bool = false) {
    self.isAboutXML = isAboutXML
    self.cause = cause
    self.place = place
  }
}

/// Where in a file something is, for messages.
enum Place: CustomStringConvertible {
  case line(Int)
  case column(Int, line: Int)
  case entry(Int)
  case row(Int, sheet: String)
  /// A book of a Calibre library, by its id.
  case book(Int)
  /// A Markdown note, by its path from the imported folder.
  case note(String, line: Int?)

  var description: String {
    switch self {
    case .line(let line): "line \(line)"
    case .column(let column, let line): "line \(line), column \(column)"
    case .entry(let number): "entry \(number)"
    case .row(let number, let sheet): "sheet \(sheet.quotedForMessage), row \(number)"
    case .book(let id): "book \(id)"
    case .note(let path, let line?): "\(path), line \(line)"
    case .note(let path, nil): path
    }
  }
}

extension String {
  /// A value from a file, in quotation marks and made short enough for a message.
  var quotedForMessage: String {
    let longestQuotation = 60
    let start = String(unicodeScalars.prefix(longestQuotation))
    let ellipsis = start.utf8.count < utf8.count ? "…" : ""
    return "\"" + start.tidied + ellipsis + "\""
  }
}
