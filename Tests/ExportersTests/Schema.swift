import Foundation
import TestSupport

/// Checks a document against `docs/shelfie.schema.json`. A keyword that it does not know counts as a fault.
struct Schema {
  private let root: JSONDocument

  init() throws {
    root = try JSONDocument(String(contentsOfFile: Shelfie.project + "/docs/shelfie.schema.json", encoding: .utf8))
  }

  func faults(in json: String) throws -> [String] { faults(of: try JSONDocument(json), against: root, at: "") }

  private func faults(of value: JSONDocument, against schema: JSONDocument, at place: String) -> [String] {
    schema.members.flatMap { keyword, rule -> [String] in
      switch keyword {
      case "$ref":
        let name = rule.string?.replacingOccurrences(of: "#/$defs/", with: "") ?? ""
        return root.members["$defs"]?.members[name].map { faults(of: value, against: $0, at: place) } ?? ["no \(name)"]
      case "items":
        return value.array.flatMap { faults(of: $0, against: rule, at: place) }
      case "properties":
        return value.members.flatMap { key, member in
          rule.members[key].map { faults(of: member, against: $0, at: "\(place)/\(key)") } ?? []
        }
      default:
        return holds(keyword, rule, of: schema, for: value) ? [] : ["\(place): \(keyword)"]
      }
    }
  }

  private func holds(_ keyword: String, _ rule: JSONDocument, of schema: JSONDocument, for value: JSONDocument) -> Bool
  {
    switch keyword {
    case "$schema", "$defs", "title", "description": true
    case "type": ([rule] + rule.array).contains { value.types.contains($0.string ?? "") }
    case "const": value == rule
    case "enum": rule.array.contains(value)
    case "minimum": value.double.map { $0 >= rule.double ?? .nan } ?? true
    case "maximum": value.double.map { $0 <= rule.double ?? .nan } ?? true
    case "pattern": value.string.map { $0.range(of: rule.string ?? "", options: .regularExpression) != nil } ?? true
    case "required": rule.array.allSatisfy { value.members[$0.string ?? ""] != nil }
    case "additionalProperties" where rule["type"].string == "string":
      value.members.values.allSatisfy { $0.string != nil }
    case "additionalProperties": value.members.keys.allSatisfy { schema.members["properties"]?.members[$0] != nil }
    default: false
    }
  }
}

extension JSONDocument {
  fileprivate var members: [String: JSONDocument] { if case .object(let members) = self { members } else { [:] } }

  fileprivate var types: [String] {
    switch self {
    case .null: ["null"]
    case .boolean: ["boolean"]
    case .number: int == nil ? ["number"] : ["number", "integer"]
    case .text: ["string"]
    case .list: ["array"]
    case .object: ["object"]
    case .missing: []
    }
  }
}
