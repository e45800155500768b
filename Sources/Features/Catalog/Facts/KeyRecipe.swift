import Books
import Platform

/// How a row gets the id part of its record's key.
///
/// The id is the first of these that the row has: its own id in the source, such as `7`; its ISBN, such as
/// `9780141439976`; if it has no title, another identifier; or else a hash of its title and author, such as
/// `f0c4c0573443daa9`. When different books come out with one id, the later ones get `#` and eight digits added to it.
///
/// Catalogs and sync folders hold these ids, so the recipe is frozen. That is why it folds text by its own few rules.
package enum KeyRecipe {
  private static let titleHashLength: Int = 16
  private static let suffixHashLength: Int = 8
  private static let ignoredBytes: [UInt8] = Array(" \t\n.,:;!?'\"-()".utf8)

  package static func id(of record: borrowing Record) -> String {
    if let id = record.ownID, !id.isEmpty { return id }

    let text = record.keyText ?? Record.KeyText(of: record)
    if let isbn = text.isbn { return isbn.description }
    if text.title == nil, let identifier = record.identifiers.first { return identifier.value }
    return id(ofTitle: text)
  }

  /// The id of a row that has nothing but its title and author to go by.
  package static func id(ofTitle text: Record.KeyText) -> String {
    var lines = normalized(text.title ?? "") + "\n" + normalized(text.author)
    if let number = text.seriesNumber {
      lines += "\n" + number
    }
    return hash(lines, digits: titleHashLength)
  }

  /// The key for a row that shares its id with a different book.
  ///
  /// Counting `overflow` up gives further keys, for a great many rows of one title.
  package static func key(sharing shared: RecordKey, for record: Record, overflow: Int = 0) -> RecordKey {
    var name = normalized(record.distinguishingName)
    if overflow > 0 {
      name += "\n\(overflow)"
    }
    let suffix = "#" + hash(name, digits: suffixHashLength)
    return RecordKey(source: shared.source, id: shared.id + suffix)
  }

  /// The key that `key(sharing:for:)` made this one from, or else the key itself.
  package static func shared(by key: RecordKey) -> RecordKey {
    RecordKey(source: key.source, id: shared(byID: key.id))
  }

  /// The id without the suffix that `key(sharing:for:)` adds: `7#0a1b2c3d` gives `7`.
  package static func shared(byID id: String) -> String {
    let suffixLength = 1 + suffixHashLength
    let suffix = id.utf8.suffix(suffixLength)
    guard suffix.count == suffixLength, suffix.first == UInt8(ascii: "#") else { return id }
    guard suffix.dropFirst().allSatisfy("0123456789abcdef".utf8.contains) else { return id }
    return String(decoding: id.utf8.dropLast(suffixLength), as: UTF8.self)
  }

  private static func hash(_ text: String, digits: Int) -> String {
    String(SHA256.hex(of: text).prefix(digits))
  }

  /// The text with ASCII in lower case, and without spaces or the punctuation of prose. "C++" and "C#" stay apart.
  private static func normalized(_ text: String) -> String {
    let kept = text.utf8.lazy.filter { !ignoredBytes.contains($0) }
    let lowercased = kept.map { $0.isCapital ? $0.withLowercaseBit : $0 }
    return String(decoding: Array(lowercased), as: UTF8.self)
  }
}

extension Record {
  /// The text that distinguishes the books that share an id. It is part of the recipe.
  package var distinguishingName: String {
    let parts = [title, edition.language, yearIfAnonymous.map(String.init)]
    return parts.compactMap { $0 }.joined(separator: " ")
  }
}
