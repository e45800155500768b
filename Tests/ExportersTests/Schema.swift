import Foundation
import TestSupport

/// Checks a document against `docs/shelfie.schema.json`. A keyword that it does not know counts as a fault.
struct Schema {
  private let root: JSONDocument

  init() throws {
    let text = try String(contentsOfFile: Shelfie.project + "/docs/shelfie.schema.json", encoding: .utf8)
    root = try JSONDocument(text)
  }

  /// Each fault names a place and the keyword that fails there, such as "/books/rating: maximum".
  func faults(in json: String) throws -> [String] { faults(of: try JSONDocument(json), against: root, at: "") }

  private func faults(of value: JSONDocument, against schema: JSONDocument, at place: String) -> [String] {
    schema.members.flatMap { keyword, rule -> [String] in
      switch keyword {
      case "$ref":
        let name = rule.string?.replacingOccurrences(of: "#/$defs/", with: "") ?? ""
        guard let definition = root.members["$defs"]?.members[name] else { return ["no \(name)"] }
        return faults(of: value, against: definition, at: place)
      case "items":
        return value.array.flatMap { item in faults(of: item, against: rule, at: place) }
      case "properties":
        return value.members.flatMap { key, member -> [String] in
          guard let memberSchema = rule.members[key] else { return [] }
          return faults(of: member, against: memberSchema, at: "\(place)/\(key)")
        }
      default:
        if meets(value, keyword: keyword, rule: rule, of: schema) { return [] }
        return ["\(place): \(keyword)"]
      }
    }
  }

  /// A rule for numbers or for strings is met by a value of any other type.
  private func meets(_ value: JSONDocument, keyword: String, rule: JSONDocument, of schema: JSONDocument) -> Bool {
    switch keyword {
    case "$schema", "$defs", "title", "description":
      return true
    case "type":
      // The rule is one type or a list of them.
      let allowed = ([rule] + rule.array).compactMap(\.string)
      return allowed.contains(where: value.types.contains)
    case "const":
      return value == rule
    case "enum":
      return rule.array.contains(value)
    case "minimum":
      guard let number = value.double else { return true }
      guard let least = rule.double else { return false }
      return number >= least
    case "maximum":
      guard let number = value.double else { return true }
      guard let most = rule.double else { return false }
      return number <= most
    case "pattern":
      guard let text = value.string else { return true }
      guard let pattern = rule.string else { return false }
      return text.range(of: pattern, options: .regularExpression) != nil
    case "required":
      return rule.array.allSatisfy { entry in
        guard let key = entry.string else { return false }
        return value.members[key] != nil
      }
    case "additionalProperties" where rule["type"].string == "string":
      return value.members.values.allSatisfy { $0.string != nil }
    case "additionalProperties":
      let declared = schema.members["properties"]?.members ?? [:]
      return value.members.keys.allSatisfy { declared[$0] != nil }
    default:
      return false
    }
  }
}

extension JSONDocument {
  fileprivate var members: [String: JSONDocument] {
    guard case .object(let members) = self else { return [:] }
    return members
  }

  fileprivate var types: [String] {
    switch self {
    case .null: ["null"]
    case .boolean: ["boolean"]
    case .number where int == nil: ["number"]
    case .number: ["number", "integer"]
    case .text: ["string"]
    case .list: ["array"]
    case .object: ["object"]
    case .missing: []
    }
  }
}
