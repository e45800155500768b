import Books

/// An id such as `OL7353617M`. Only well-formed ones exist, so that one from a file is safe in a URL.
struct OpenLibraryID: Hashable, Sendable, CustomStringConvertible {
  /// The id's last letter.
  enum Kind: UInt8, CaseIterable, Sendable {
    case author = 0x41
    case edition = 0x4D
    case work = 0x57
  }

  let kind: Kind
  private let number: Int

  init?(_ text: String) { self.init(bytes: text.utf8) }

  init?(bytes: some BidirectionalCollection<UInt8>) {
    guard (4...18).contains(bytes.count), bytes.starts(with: "OL".utf8), let kind = bytes.last.flatMap(Kind.init),
      case let digits = bytes.dropFirst(2).dropLast(), digits.allSatisfy(\.isDigit)
    else { return nil }
    self.kind = kind
    number = digits.reduce(0) { $0 * 10 + Int($1 - UInt8(ascii: "0")) }
  }

  var description: String { "OL\(number)\(Unicode.Scalar(kind.rawValue))" }

  var question: Question { .id(kind == .edition ? .edition : kind == .work ? .work : .author, description) }

  /// Such as `/books/OL7353617M`.
  var path: String { (kind == .edition ? "/books/" : kind == .work ? "/works/" : "/authors/") + description }
}
