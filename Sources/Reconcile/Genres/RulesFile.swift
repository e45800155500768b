/// A line of a rules file that cannot be understood.
package struct GenreRulesError: Error, Equatable, CustomStringConvertible {
  package enum Cause: Equatable, Sendable {
    case badHeading
    case outsideSection
    case missingColon
    case unknownKey(String)
    case badPoints(String)
    case unknownForm(String)
    case notForThisSection(key: String)
    case noWords(String)
  }

  package let file: String
  package let line: Int
  package let cause: Cause

  package var description: String {
    let reason =
      switch cause {
      case .badHeading: "a heading is a name in brackets, such as [Fantasy]"
      case .outsideSection: "a rule must follow a heading, such as [Fantasy]"
      case .missingColon: "expected a rule such as \"shelves: dragons, elves\""
      case .unknownKey(let key): "\"\(key)\" is not one of form, names, shelves, title and synopsis"
      case .badPoints(let text): "points are a number from 0 to 1000, not \"\(text)\""
      case .unknownForm(let text): "the form is fiction, nonfiction or any, not \"\(text)\""
      case .notForThisSection(let key): "only a genre can have \"\(key)\""
      case .noWords(let text): "\"\(text)\" has no letters or digits to look for"
      }
    return "\(file), line \(line): \(reason)"
  }
}

/// The syntax of a rules file, which the head of `genres.rules` describes.
enum RulesFile {
  enum List: String {
    case names, shelves, title, synopsis
  }

  enum Statement {
    case heading(String)
    case form(GenreRules.Form)
    case phrases([String], list: List, points: Double)
  }

  typealias Cause = GenreRulesError.Cause
  private typealias Bytes = ArraySlice<UInt8>

  static var defaultPoints: Double { 10 }

  /// Hands each statement to `apply`, which answers with its objection, if it has one.
  static func read(_ text: [UInt8], named name: String, apply: (Statement) -> Cause?) throws(GenreRulesError) {
    let body = text.dropFirst(text.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0)
    var previous: Statement?
    for (index, line) in body.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false).enumerated() {
      guard let first = trimmed(line).first, first != UInt8(ascii: "#") else { continue }
      var cause: Cause?
      previous = statement(line, after: previous, cause: &cause)
      if let cause = cause ?? previous.flatMap(apply) {
        throw GenreRulesError(file: name, line: index + 1, cause: cause)
      }
    }
  }

  private static func statement(_ raw: Bytes, after previous: Statement?, cause: inout Cause?) -> Statement? {
    func failure(_ found: Cause) -> Statement? {
      cause = found
      return nil
    }
    let line = trimmed(raw)
    if line.first == UInt8(ascii: "[") {
      let name = string(line.dropFirst().dropLast())
      return line.last == UInt8(ascii: "]") && !name.isEmpty ? .heading(name) : failure(.badHeading)
    }
    guard let colon = line.firstIndex(of: UInt8(ascii: ":")) else {
      guard line.startIndex > raw.startIndex, case .phrases(_, let list, let points) = previous else {
        return failure(.missingColon)
      }
      return .phrases(phrases(line), list: list, points: points)
    }
    let head = line[..<colon].prefix { $0 > 32 }
    let (key, number, value) = (string(head).lowercased(), string(line[head.endIndex..<colon]), line[(colon + 1)...])
    if key == "form" {
      return GenreRules.Form(rawValue: string(value).lowercased()).map { .form($0) }
        ?? failure(.unknownForm(string(value)))
    }
    guard let list = List(rawValue: key) else { return failure(.unknownKey(key)) }
    guard let points = number.isEmpty ? defaultPoints : Double(number), (0...1000).contains(points) else {
      return failure(.badPoints(number))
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
