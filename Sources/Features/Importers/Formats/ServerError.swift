import Books
import JSON

/// Recognizes the error that a server sent, where a download saved it in place of an export.
enum ServerError {
  private static let statusKeys: Set<String> = ["status", "statuscode", "httpstatus", "httpcode", "httpstatuscode"]
  private static let codeKeys: Set<String> = ["code", "errorcode"]
  private static let errorKeys: Set<String> = ["error", "errors", "fault", "exception"]
  private static let messageKeys: Set<String> = ["message", "detail", "errormessage", "errordescription"]
  private static let problemKeys: Set<String> = ["type", "title", "detail", "instance"]
  private static let reasons: [String] = [
    "bad request", "unauthorized", "forbidden", "not found", "too many requests", "internal server error",
    "bad gateway", "service unavailable", "service temporarily unavailable", "gateway timeout", "gateway time out",
    "access denied",
  ]

  static func refusal(quoting message: String) -> Refusal {
    Refusal("this is an error message from a server, not a list of books: \(message.cited). Download the file again")
  }

  /// Whether a line of text, or the title of a page, is such as "404 Not Found" or "Error: access denied".
  static func isStatusLine(_ line: String) -> Bool {
    let words = line.folded.pieces(between: " ")
    let text = words.filter { !$0.isDigits }.joined(separator: " ")
    return words.first == "error" || reasons.contains { text.hasPrefix($0) || text.hasSuffix($0) }
  }

  /// Whether an object has an HTTP error status, as in RFC 7807. No reading status is such a number.
  static func hasErrorStatus(_ object: JSONValue) -> Bool {
    object.members.contains { isErrorStatus($0.value.text) && statusKeys.contains($0.key.headingKey) }
  }

  /// Whether the object has a member that holds an error, unlike `"error": null` or `"errors": []`.
  private static func holdsError(_ object: JSONValue) -> Bool {
    object.members.contains { member in
      isErrorKey(member.key) && member.value.leaves.contains { !["", "0", "false"].contains($0) }
    }
  }

  static func isErrorKey(_ key: String) -> Bool { errorKeys.contains(key.lowercased()) }

  /// For an object of which nothing but a title speaks of a book.
  static func isError(_ object: JSONValue) -> Bool {
    func texts(_ keys: Set<String>) -> [String] {
      object.members.filter { keys.contains($0.key.headingKey) }.compactMap(\.value.text)
    }
    let (title, type) = (texts(["title"]).first ?? "", texts(["type"]).first ?? "")
    if hasErrorStatus(object) || holdsError(object) || texts(["success", "ok"]).contains("false") { return true }
    if texts(["status"]).contains(where: ["error", "fail"].contains) { return true }
    // RFC 7807 gives a problem a "detail", or a "type" that is a URI.
    let hasURI = ["about:", "urn:", "http:", "https:", "/"].contains(where: type.hasPrefix)
    if hasURI || object.has("detail"), object.members.allSatisfy({ problemKeys.contains($0.key) }) { return true }
    // A book may be called "Forbidden", or have a code on its shelf, so one such sign is not enough.
    let signs = [
      hasURI, isStatusLine(title) || texts(messageKeys).contains(where: isStatusLine),
      isErrorStatus(String(title.prefix(3))), texts(codeKeys).contains { $0 != "0" && $0 != "200" },
      !texts(messageKeys).isEmpty, !texts(["instance", "traceid", "requestid"]).isEmpty,
    ]
    return signs.count { $0 } >= 2
  }

  /// The words of an error, for quoting.
  static func message(of object: JSONValue) -> String {
    let keys = messageKeys.union(errorKeys).union(["title"])
    let parts = object.members.filter { keys.contains($0.key.headingKey) }.flatMap(\.value.leaves)
    return parts.isEmpty ? object.serialized : parts.prefix(4).joined(separator: ": ")
  }

  private static func isErrorStatus(_ text: String?) -> Bool {
    text?.utf8.count == 3 && text.flatMap { Int($0) }.map((400...599).contains) == true
  }
}
