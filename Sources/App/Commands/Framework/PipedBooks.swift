import Books
import Pipeline
import Platform

extension Context {
  /// The library, and the names of some books, in which `-` stands for the ids on standard input.
  /// Nil, after saying so, if that leaves no book: a filter that matched none is no error.
  func library(withBooks names: [String]) throws -> (library: Library, names: [String])? {
    guard names.contains("-") else { return (try library(), names) }
    // All is read first, since the command that writes the ids may still have the catalog open.
    let lines = String(decoding: try Files.readStandardInput(limit: 64 << 20), as: UTF8.self)
      .split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map { String($0).stripped }
    let library = try library()
    try library.reading {
      for (index, line) in lines.enumerated() where !line.isEmpty {
        guard try !library.hasBook(numbered: line) else { continue }
        throw CommandError.failed(
          "standard input, line \(index + 1): '\(line.prefix(40))' is not the id of a book; `shelfie list --ids` prints ids"
        )
      }
    }
    let all = names.flatMap { $0 == "-" ? lines.filter { !$0.isEmpty } : [$0] }
    guard all.isEmpty else { return (library, all) }
    print("No ids were given, so nothing was changed.")
    printJSON(["books": [Int]()])
    return nil
  }
}
