import Books
import Exporters

extension BookJSON {
  static func text(of book: Book) -> String {
    var output: [UInt8] = []
    append(book, to: &output)
    return String(decoding: output, as: UTF8.self)
  }
}
