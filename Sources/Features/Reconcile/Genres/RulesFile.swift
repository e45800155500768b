/// A line of a rules file that cannot be understood.
package struct GenreRulesError: Error, Equatable, CustomStringConvertible {
  package let file: String
  package let line: Int
  package let reason: String

  package var description: String { "\(file), line \(line): \(reason)" }
}

/// The syntax of a rules file, which the head of `genres.rules` describes.
enum RulesFile {
  enum List: String {
    case names, shelves, title, subtitle, publisher, synopsis
  }

  enum Statement {
    case heading(String)
    case form(GenreRules.Form)
    case yields(to: String)
    case phrases([String], list: List, points: Double)
  }

  /// What is wrong with a line, before its place is known.
  struct Mistake: Error {
    let reason: String
  }

  private typealias Bytes = ArraySlice<UInt8>

  static var defaultPoints: Double { 10 }

  /// Hands each statement to `apply`, which may throw a `Mistake`.
  static func read(_ text: [UInt8], named name: String, apply: (Statement) throws -> Void) throws {
    let body = text.dropFirst(text.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0)
    var previous: Statement?
    for (index, line) in body.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false).enumerated() {
      guard let first = trimmed(line).first, first != UInt8(ascii: "#") else { continue }
      do {
        previous = try statement(line, after: previous)
        try previous.map(apply)
      } catch let mistake as Mistake {
        throw GenreRulesError(file: name, line: index + 1, reason: mistake.reason)
      }
    }
  }

  private static func statement(_ raw: Bytes, after previous: Statement?) throws -> Statement {
    let line = trimmed(raw)
    if line.first == UInt8(ascii: "[") {
      let name = string(line.dropFirst().dropLast())
      if line.last == UInt8(ascii: "]"), !name.isEmpty { return .heading(name) }
      throw Mistake(reason: "a heading is a name in brackets, such as [Fantasy]")
    }
    guard let colon = line.firstIndex(of: UInt8(ascii: ":")) else {
      guard line.startIndex > raw.startIndex, case .phrases(_, let list, let points) = previous else {
        throw Mistake(reason: "expected a rule such as \"shelves: dragons, elves\"")
      }
      return .phrases(phrases(line), list: list, points: points)
    }
    let head = line[..<colon].prefix { $0 > 32 }
    let (key, number, value) = (string(head).lowercased(), string(line[head.endIndex..<colon]), line[(colon + 1)...])
    if key == "form" {
      if let form = GenreRules.Form(rawValue: string(value).lowercased()) { return .form(form) }
      throw Mistake(reason: "the form is fiction, nonfiction or any, not \"\(string(value))\"")
    }
    if key == "yields", number.lowercased() == "to" { return .yields(to: string(value)) }
    guard let list = List(rawValue: key) else {
      throw Mistake(
        reason: "\"\(key)\" is not one of form, names, shelves, title, subtitle, publisher, synopsis and yields to")
    }
    guard let points = number.isEmpty ? defaultPoints : Double(number), (0...1000).contains(points) else {
      throw Mistake(reason: "points are a number from 0 to 1000, not \"\(number)\"")
    }
    return .phrases(phrases(value), list: list, points: points)
  }

  private static func phrases(_ list: Bytes) -> [String] {
    list.split(separator: UInt8(ascii: ",")).map(string).filter { !$0.isEmpty }
  }

  private static func string(_ bytes: Bytes) -> String { String(decoding: trimmed(bytes), as: UTF8.self) }

  private static func trimmed(_ bytes: Bytes) -> Bytes {
    var bytes = bytes.drop { $0 <= 32 }
    while let last = bytes.last, last <= 32 { bytes.removeLast() }
    return bytes
  }
}
