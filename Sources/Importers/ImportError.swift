/// Why a whole file was refused.
package struct ImportError: Error, CustomStringConvertible {
  package let file: String
  /// Such as "line 12".
  package let place: String?
  package let cause: String

  package var description: String { [file, place, cause].compactMap { $0 }.joined(separator: ": ") }
}

/// An `ImportError` on its way up to the code that knows the file's name.
struct Refusal: Error {
  let cause: String
  let place: Place?

  init(_ cause: String, at place: Place? = nil) {
    self.cause = cause
    self.place = place
  }
}

enum Place: CustomStringConvertible {
  case line(Int)
  case column(Int, line: Int)
  case entry(Int)

  var description: String {
    switch self {
    case .line(let line): "line \(line)"
    case .column(let column, let line): "line \(line), column \(column)"
    case .entry(let number): "entry \(number)"
    }
  }
}

extension String {
  /// A value from a file, made short enough for a message.
  var cited: String {
    let start = String(unicodeScalars.prefix(60))
    return "\"" + start.tidied + (start.utf8.count < utf8.count ? "…\"" : "\"")
  }
}
