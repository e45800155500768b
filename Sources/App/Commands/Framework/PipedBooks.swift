import Books
import Pipeline
import Platform

extension Context {
  private static let mostPipedBytes: Int = 64 << 20

  /// The library, and the names of some books, in which `-` stands for the ids on standard input.
  ///
  /// Nil, after saying so, if that leaves no book: a filter that matched none is no error.
  func library(withBooks arguments: [String]) throws -> (library: Library, names: [BookName])? {
    // All is read first, since the command that writes the ids may still have the catalog open.
    let piped = try arguments.contains("-") ? Self.pipedIDs() : []
    let library = try library()

    var names: [BookName] = []
    for argument in arguments {
      if argument == "-" {
        names += piped
      } else {
        names.append(.words(argument))
      }
    }
    if !names.isEmpty { return (library, names) }

    print("No ids were given, so nothing was changed.")
    printJSON(["books": [Int]()])
    return nil
  }

  private static func pipedIDs() throws -> [BookName] {
    let bytes = try Files.readStandardInput(limit: mostPipedBytes)
    let lines = String(decoding: bytes, as: UTF8.self).lines.map(\.stripped)
    var ids: [BookName] = []
    for (index, line) in lines.enumerated() where !line.isEmpty {
      ids.append(.pipedID(line, line: index + 1))
    }
    return ids
  }
}
