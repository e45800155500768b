/// Where a book stands with its reader.
package enum Status: String, CaseIterable, Sendable, Codable {
  case toRead = "to-read"
  case reading
  case read
  case abandoned
}
