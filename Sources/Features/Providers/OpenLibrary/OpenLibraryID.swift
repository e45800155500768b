import Books

/// An id such as `OL7353617M`. Only well-formed ones exist, so that one from a file is safe in a URL.
struct OpenLibraryID: Hashable, Sendable, CustomStringConvertible {
  /// The id's last letter in ASCII: A, M or W.
  enum Kind: UInt8, CaseIterable, Sendable {
    case author = 0x41
    case edition = 0x4D
    case work = 0x57
  }

  let kind: Kind
  private let number: Int

  /// "OL", a letter, and from 1 to 15 digits, which cannot overflow.
  private static var lengths: ClosedRange<Int> { 4...18 }

  init?(_ text: String) { self.init(bytes: text.utf8) }

  init?(bytes: some BidirectionalCollection<UInt8>) {
    guard Self.lengths.contains(bytes.count), bytes.starts(with: "OL".utf8) else { return nil }
    guard let letter = bytes.last, let kind = Kind(rawValue: letter) else { return nil }

    let digits = bytes.dropFirst(2).dropLast()
    guard digits.allSatisfy(\.isDigit) else { return nil }

    self.kind = kind
    self.number = digits.reduce(0) { number, digit in number * 10 + Int(digit - UInt8(ascii: "0")) }
  }

  var description: String { "OL\(number)\(Unicode.Scalar(kind.rawValue))" }

  var question: Question {
    switch kind {
    case .author: .id(.author, description)
    case .edition: .id(.edition, description)
    case .work: .id(.work, description)
    }
  }

  /// Such as `/books/OL7353617M`.
  var path: String {
    switch kind {
    case .author: "/authors/" + description
    case .edition: "/books/" + description
    case .work: "/works/" + description
    }
  }
}
