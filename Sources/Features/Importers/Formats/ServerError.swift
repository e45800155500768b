import Books
import JSON

/// Recognizes the error that a server sent, where a download saved it in place of an export.
///
/// `{"title": "Forbidden", "status": 403}` has a title, and would otherwise be imported as a book. But a book may be
/// called "Forbidden", so an error needs one certain sign or two weak ones.
enum ServerError {
  private static let statusKeys: Set<String> = ["status", "statuscode", "httpstatus", "httpcode", "httpstatuscode"]
  private static let codeKeys: Set<String> = ["code", "errorcode"]
  private static let errorKeys: Set<String> = ["error", "errors", "fault", "exception"]
  private static let messageKeys: Set<String> = ["message", "detail", "errormessage", "errordescription"]
  private static let requestKeys: Set<String> = ["instance", "traceid", "requestid"]
  /// The members of a problem in RFC 7807, besides its status.
  private static let problemKeys: Set<String> = ["type", "title", "detail", "instance"]
  private static let reasonPhrases: [String] = [
    "bad request", "unauthorized", "forbidden", "not found", "too many requests", "internal server error",
    "bad gateway", "service unavailable", "service temporarily unavailable", "gateway timeout", "gateway time out",
    "access denied",
  ]

  static func refusal(quoting message: String) -> Refusal {
    Refusal(
      "this is an error message from a server, not a list of books: \(message.quotedForMessage). Download the file again"
    )
  }

  /// The words of an error, for quoting.
  static func message(of object: JSONValue) -> String {
    let keys = messageKeys.union(errorKeys).union(["title"])
    let parts = object.members.filter { keys.contains($0.key.headingKey) }.flatMap(\.value.leaves)
    guard !parts.isEmpty else { return object.serialized }
    return parts.prefix(4).joined(separator: ": ")
  }

  /// Whether a line of text, or the title of a page, is such as "404 Not Found" or "Error: access denied".
  static func isStatusLine(_ line: String) -> Bool {
    let words = line.folded.pieces(between: " ")
    if words.first == "error" { return true }

    let text = words.filter { !$0.isDigits }.joined(separator: " ")
    return reasonPhrases.contains { text.hasPrefix($0) || text.hasSuffix($0) }
  }

  static func isErrorKey(_ key: String) -> Bool {
    errorKeys.contains(key.lowercased())
  }

  /// Whether an object is an error. The caller checks that it has nothing of a book but a title.
  static func isError(_ object: JSONValue) -> Bool {
    if hasErrorStatus(object) || hasErrorMember(object) || statesFailure(object) || isProblem(object) { return true }
    return weakSignCount(in: object) >= 2
  }

  // MARK: Signs

  /// Whether an object has an HTTP error status, as in `"status": 404`. No reading status is such a number.
  static func hasErrorStatus(_ object: JSONValue) -> Bool {
    object.members.contains { isErrorStatus($0.value.text) && statusKeys.contains($0.key.headingKey) }
  }

  /// Whether a member holds an error, unlike `"error": null` or `"errors": []`.
  private static func hasErrorMember(_ object: JSONValue) -> Bool {
    object.members.contains { member in
      isErrorKey(member.key) && member.value.leaves.contains { leaf in !["", "0", "false"].contains(leaf) }
    }
  }

  /// Catches `"success": false` and `"status": "error"`.
  private static func statesFailure(_ object: JSONValue) -> Bool {
    if texts(of: ["success", "ok"], in: object).contains("false") { return true }
    return texts(of: ["status"], in: object).contains { $0 == "error" || $0 == "fail" }
  }

  /// Catches a problem of RFC 7807, which has a "detail" or a "type" that is a URI, and no other kind of member.
  private static func isProblem(_ object: JSONValue) -> Bool {
    guard hasURIAsType(object) || object.has("detail") else { return false }
    return object.members.allSatisfy { problemKeys.contains($0.key) }
  }

  /// Counts the signs that a book may have too, such as the title "Forbidden" or a code for its shelf.
  private static func weakSignCount(in object: JSONValue) -> Int {
    let title = texts(of: ["title"], in: object).first ?? ""
    let messages = texts(of: messageKeys, in: object)

    let hasStatusLine = isStatusLine(title) || messages.contains(where: isStatusLine)
    let titleStartsWithStatus = isErrorStatus(String(title.prefix(3)))
    let hasErrorCode = texts(of: codeKeys, in: object).contains { $0 != "0" && $0 != "200" }
    let hasMessage = !messages.isEmpty
    let namesRequest = !texts(of: requestKeys, in: object).isEmpty

    let signs = [hasURIAsType(object), hasStatusLine, titleStartsWithStatus, hasErrorCode, hasMessage, namesRequest]
    return signs.count { $0 }
  }

  private static func hasURIAsType(_ object: JSONValue) -> Bool {
    guard let type = texts(of: ["type"], in: object).first else { return false }
    return ["about:", "urn:", "http:", "https:", "/"].contains(where: type.hasPrefix)
  }

  /// The texts of the members that have any of these heading keys.
  private static func texts(of keys: Set<String>, in object: JSONValue) -> [String] {
    object.members.filter { keys.contains($0.key.headingKey) }.compactMap(\.value.text)
  }

  private static func isErrorStatus(_ text: String?) -> Bool {
    guard let text, text.utf8.count == 3, let status = Int(text) else { return false }
    return (400...599).contains(status)
  }
}
