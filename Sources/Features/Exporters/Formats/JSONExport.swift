import Books
import Platform

/// One JSON document with a book on each line, so that a changed book is a changed line in a diff.
package struct JSONExport: BookEncoder {
  static let opening: String = #"{"format":"shelfie","version":1,"books":["#

  private var isEmpty: Bool = true

  package init() {}

  package func start(_ output: inout [UInt8]) { output.put(text: Self.opening) }

  package mutating func add(_ shown: ShownBook, to output: inout [UInt8]) {
    if !isEmpty {
      output.put(",")
    }
    output.put("\n")
    BookJSON.append(shown.book, to: &output)
    isEmpty = false
  }

  package func finish(_ output: inout [UInt8]) {
    if !isEmpty {
      output.put("\n")
    }
    output.put("]}\n")
  }
}

/// The books of `JSONExport`, one a line, with nothing around them.
package struct JSONLinesExport: BookEncoder {
  package init() {}

  package func add(_ shown: ShownBook, to output: inout [UInt8]) {
    BookJSON.append(shown.book, to: &output)
    output.put("\n")
  }

  /// Whether a file starts with a line such as this format writes.
  static func recognizes(start: [UInt8]) -> Bool {
    start.starts(with: #"{"id":"#.utf8) && start.contains(#","contributors":["#.utf8)
  }
}
