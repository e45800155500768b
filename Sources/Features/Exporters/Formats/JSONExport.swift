import Books
import Platform

/// The keys that each book of a JSON export has.
package struct JSONKeyChoice: Sendable {
  /// Nil for all of them.
  private let keys: [ExportColumn]?
  private let list: String?

  /// `list` is the reading list that `position` is about.
  package init(keys: [ExportColumn]? = nil, list: String? = nil) {
    self.keys = keys
    self.list = list
  }

  fileprivate func append(_ book: Book, to output: inout [UInt8]) {
    if let keys {
      BookJSON.append(book, keys: keys, list: list, to: &output)
    } else {
      BookJSON.append(book, to: &output)
    }
  }
}

/// One JSON document with a book on each line, so that a changed book is a changed line in a diff.
package struct JSONExport: BookEncoder {
  static let opening: String = #"{"format":"shelfie","version":1,"books":["#

  private let choice: JSONKeyChoice
  private var isEmpty: Bool = true

  package init(_ choice: JSONKeyChoice = JSONKeyChoice()) { self.choice = choice }

  package func start(_ output: inout [UInt8]) { output.put(text: Self.opening) }

  package mutating func add(_ shown: ShownBook, to output: inout [UInt8]) {
    if !isEmpty {
      output.put(",")
    }
    output.put("\n")
    choice.append(shown.book, to: &output)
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
  private let choice: JSONKeyChoice

  package init(_ choice: JSONKeyChoice = JSONKeyChoice()) { self.choice = choice }

  package func add(_ shown: ShownBook, to output: inout [UInt8]) {
    choice.append(shown.book, to: &output)
    output.put("\n")
  }

  /// Whether a file starts with a line such as this format writes, with all keys or with those that are asked for.
  static func recognizes(start: [UInt8], keys: [ExportColumn]) -> Bool {
    if start.starts(with: #"{"id":"#.utf8), start.contains(#","contributors":["#.utf8) { return true }
    guard let first = keys.first, start.starts(with: #"{"\#(first.heading)":"#.utf8) else { return false }
    return keys.allSatisfy { start.contains(#""\#($0.heading)":"#.utf8) }
  }
}
