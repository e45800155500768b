import Books
import Platform

/// How a row gets the id part of its record's key.
///
/// Catalogs and sync folders hold these ids, so the recipe is frozen. That is why it folds text by its own few rules.
package enum KeyRecipe {
  package static func id(of record: borrowing Record) -> String {
    if let id = record.ownID, !id.isEmpty { return id }
    let text = record.keyText ?? Record.KeyText(of: record)
    if let isbn = text.isbn { return isbn.description }
    if text.title == nil, let identifier = record.identifiers.first { return identifier.value }
    return id(ofTitle: text)
  }

  /// The id of a row that has nothing but its title and author to go by.
  package static func id(ofTitle text: Record.KeyText) -> String {
    let number = text.seriesNumber.map { "\n" + $0 } ?? ""
    return hash(plain(text.title ?? "") + "\n" + plain(text.author) + number, digits: 16)
  }

  /// For a row that shares its id with a different book. `overflow` tells apart a great many rows of one title.
  package static func key(sharing shared: RecordKey, for record: Record, overflow: Int = 0) -> RecordKey {
    let name = plain(record.distinguishingName) + (overflow > 0 ? "\n\(overflow)" : "")
    return RecordKey(source: shared.source, id: shared.id + "#" + hash(name, digits: 8))
  }

  /// The key that `key(sharing:for:)` made this one from, or else the key itself.
  package static func shared(by key: RecordKey) -> RecordKey { RecordKey(source: key.source, id: shared(byID: key.id)) }

  package static func shared(byID id: String) -> String {
    let end = id.utf8.suffix(9)
    guard end.count == 9, end.first == UInt8(ascii: "#"), end.dropFirst().allSatisfy("0123456789abcdef".utf8.contains)
    else { return id }
    return String(decoding: id.utf8.dropLast(9), as: UTF8.self)
  }

  private static func hash(_ text: String, digits: Int) -> String { String(SHA256.hex(of: text).prefix(digits)) }

  /// ASCII in lower case, without spaces or the punctuation of prose. "C++" and "C#" stay apart.
  private static func plain(_ text: String) -> String {
    let kept = text.utf8.lazy.filter { !ignored.contains($0) }.map { $0.isCapital ? $0 | 0x20 : $0 }
    return String(decoding: Array(kept), as: UTF8.self)
  }

  private static let ignored: [UInt8] = Array(" \t\n.,:;!?'\"-()".utf8)
}

extension Record {
  /// What tells apart the books that share an id. It is part of the recipe.
  package var distinguishingName: String {
    [title, edition.language, yearIfAnonymous.map(String.init)].compactMap { $0 }.joined(separator: " ")
  }
}
