/// A line of a rules file that cannot be understood.
package struct GenreRulesError: Error, Equatable, CustomStringConvertible {
  package let file: String
  package let line: Int
  package let reason: String

  package var description: String { "\(file), line \(line): \(reason)" }
}

/// The syntax of a rules file, which the head of `genres.rules` describes.
enum RulesFile {
  /// The word that starts a line of phrases, which says where they are looked for.
  enum List: String {
    case names, shelves, title, subtitle, publisher, synopsis
  }

  /// What one line says.
  enum Statement {
    /// `[Gothic]`
    case heading(String)
    /// `form: fiction`
    case form(GenreRules.Form)
    /// `yields to: Technology`
    case yields(to: String)
    /// `shelves 15: gothic fiction, ghost stories`, or an indented line that continues such a list.
    case phrases([String], list: List, points: Double)
  }

  /// What is wrong with a line, before its place is known.
  struct Mistake: Error {
    let reason: String
  }

  private typealias Bytes = ArraySlice<UInt8>

  static var defaultPoints: Double { 10 }
  private static var allowedPoints: ClosedRange<Double> { 0...1000 }
  private static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

  /// Passes each statement to `apply`. A `Mistake`, from a line or from `apply`, is thrown as a `GenreRulesError`.
  static func read(_ text: [UInt8], named name: String, apply: (Statement) throws -> Void) throws {
    var body = text[...]
    if body.starts(with: byteOrderMark) {
      body = body.dropFirst(byteOrderMark.count)
    }
    let lines = body.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)

    var previous: Statement?
    for (index, line) in lines.enumerated() {
      guard let firstByte = trimmed(line).first, firstByte != UInt8(ascii: "#") else { continue }
      do {
        let statement = try statement(line, after: previous)
        try apply(statement)
        previous = statement
      } catch let mistake as Mistake {
        throw GenreRulesError(file: name, line: index + 1, reason: mistake.reason)
      }
    }
  }

  private static func statement(_ untrimmed: Bytes, after previous: Statement?) throws -> Statement {
    let line = trimmed(untrimmed)
    if line.first == UInt8(ascii: "[") { return try heading(line) }
    if let colon = line.firstIndex(of: UInt8(ascii: ":")) {
      return try rule(head: line[..<colon], value: line[(colon + 1)...])
    }

    let isIndented = line.startIndex > untrimmed.startIndex
    guard isIndented, case .phrases(_, let list, let points) = previous else {
      throw Mistake(reason: "expected a rule such as \"shelves: dragons, elves\"")
    }
    return .phrases(phrases(line), list: list, points: points)
  }

  private static func heading(_ line: Bytes) throws -> Statement {
    let name = string(line.dropFirst().dropLast())
    guard line.last == UInt8(ascii: "]"), !name.isEmpty else {
      throw Mistake(reason: "a heading is a name in brackets, such as [Fantasy]")
    }
    return .heading(name)
  }

  /// `head` is what stands before the colon: a keyword, and perhaps an argument, as in "shelves 15" and "yields to".
  private static func rule(head: Bytes, value: Bytes) throws -> Statement {
    let firstWord = head.prefix { !isBlank($0) }
    let keyword = string(firstWord).lowercased()
    let argument = string(head[firstWord.endIndex...])

    if keyword == "form" { return .form(try form(string(value))) }
    if keyword == "yields", argument.lowercased() == "to" { return .yields(to: string(value)) }
    guard let list = List(rawValue: keyword) else {
      throw Mistake(
        reason: "\"\(keyword)\" is not one of form, names, shelves, title, subtitle, publisher, synopsis and yields to")
    }
    return .phrases(phrases(value), list: list, points: try points(argument))
  }

  private static func form(_ text: String) throws -> GenreRules.Form {
    guard let form = GenreRules.Form(rawValue: text.lowercased()) else {
      throw Mistake(reason: "the form is fiction, nonfiction or any, not \"\(text)\"")
    }
    return form
  }

  private static func points(_ text: String) throws -> Double {
    if text.isEmpty { return defaultPoints }
    guard let points = Double(text), allowedPoints.contains(points) else {
      throw Mistake(reason: "points are a number from 0 to 1000, not \"\(text)\"")
    }
    return points
  }

  private static func phrases(_ list: Bytes) -> [String] {
    list.split(separator: UInt8(ascii: ",")).map(string).filter { !$0.isEmpty }
  }

  /// The trimmed bytes as text.
  private static func string(_ bytes: Bytes) -> String { String(decoding: trimmed(bytes), as: UTF8.self) }

  private static func trimmed(_ bytes: Bytes) -> Bytes {
    var bytes = bytes.drop(while: isBlank)
    while let last = bytes.last, isBlank(last) {
      bytes.removeLast()
    }
    return bytes
  }

  /// Whether it is a space or a control character, such as a tab or a carriage return.
  private static func isBlank(_ byte: UInt8) -> Bool { byte <= UInt8(ascii: " ") }
}
