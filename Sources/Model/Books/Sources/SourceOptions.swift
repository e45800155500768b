/// How the reader said to read a source's files. Each file stores them, and the next file starts from the last one's.
///
/// The values are spelled as on the command line. They are stored as JSON under these names, so those never change.
package struct SourceOptions: Hashable, Sendable, Codable {
  package var format: String?
  /// From a column's heading to its field.
  package var map: [String: String]?
  package var dateOrder: String?
  package var nameOrder: String?
  package var readIn: Int?
  package var markup: String?
  package var encoding: String?
  package var sheets: [String]?

  package init() {}
}
