/// How far the reader has got with a book.
package enum Status: String, CaseIterable, Sendable, Codable {
  case toRead = "to-read"
  case reading
  case read
  case abandoned
}
