import Books
import Exporters
import JSON

extension Book {
  /// "Emma by Jane Austen (book 12)".
  var mention: Text {
    let number = "(book \(id))"
    return "\(displayTitle, .bold)\(mentionByline) \(number, .dim)"
  }

  /// The field's value on one line. A flag that is not set is "no".
  func text(of field: Field) -> String? {
    if let value = self[field] { return value.text }
    return field.row.kind == .flag ? "no" : nil
  }

  private var mentionByline: String {
    guard let author = authors.first else { return "" }
    return authors.count > 1 ? " by \(author) and others" : " by \(author)"
  }
}

extension Book: JSONWritable {
  package func appendJSON(to bytes: inout [UInt8]) { BookJSON.append(self, to: &bytes) }
}
