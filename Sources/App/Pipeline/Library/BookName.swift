/// How the reader has named a book.
package enum BookName: Sendable {
  /// An id, an ISBN or words of a title, from the command line.
  case words(String)
  /// A line of standard input. It has to be an id, so that a stale id such as 1984 is never taken for a title.
  case pipedID(String, line: Int)
}
