import Books
import Exporters

/// The books of a file, as a manifest spells them: keys with spaces between them.
///
/// Most lines of a manifest are only read and written back, so the keys are not parsed until they are asked for.
struct BookKeyList: Equatable, Sendable {
  let text: String

  init(text: String) { self.text = text }

  init(_ keys: [BookKey]) { text = keys.map(\.text).joined(separator: " ") }

  var keys: [BookKey] { text.pieces(between: " ").compactMap { BookKey(text: $0) } }
}
