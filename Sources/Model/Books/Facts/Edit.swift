/// A value that the reader gave a field. Nil clears it.
///
/// An edit of `identifiers` is the text of the reader's own id, and one of `coverFile` is a name in the cover store.
package struct Edit: Hashable, Sendable {
  package let field: Field
  package let value: FieldValue?

  /// An empty list and a read count of zero also clear the field.
  package init(_ field: Field, _ value: FieldValue?) {
    let isEmptyList = value?.items.isEmpty == true
    let isZeroReadCount = field == .readCount && value == .number(0)
    self.field = field
    self.value = isEmptyList || isZeroReadCount ? nil : value
  }

  /// The edit that would give the field the value that it has in a book. A cover is given by its path.
  package init(_ field: Field, asIn book: Book) {
    switch field {
    case .identifiers:
      let ownID = book.identifiers.first { $0.scheme == .own }
      self.init(field, ownID.map { .text($0.value) })
    case .review:
      self.init(field, book[.markedReview] ?? book[.review])
    case .isbn:
      self.init(field, book.isbn.map(FieldValue.isbn))
    default:
      self.init(field, book[field])
    }
  }

  package func apply(to record: inout Record) {
    if field == .identifiers {
      record.ownID = value?.text
    } else {
      record[field] = value
    }
  }
}

/// It is stored as `{"NAME": {"_0": VALUE}}`, with no `_0` if it clears. That is how Swift encodes an enum case with
/// one value.
extension Edit: Codable {
  /// The key of the inner object.
  private enum Inner: String, CodingKey { case value = "_0" }

  /// The key of the outer object, which names the field.
  private struct Name: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }

    init(_ field: Field) {
      switch field {
      case .identifiers: stringValue = "ownID"
      case .coverFile: stringValue = "cover"
      default: stringValue = "\(field)"
      }
    }
  }

  private static let editableFieldsByName: [String: Field] = {
    let editable = Field.allCases.filter { $0.row.option != nil }
    return Dictionary(uniqueKeysWithValues: editable.map { field in (Name(field).stringValue, field) })
  }()

  package init(from decoder: any Decoder) throws {
    let outer = try decoder.container(keyedBy: Name.self)
    let context = DecodingError.Context(codingPath: [], debugDescription: "not a field that can be edited")
    guard let name = outer.allKeys.first, let field = Self.editableFieldsByName[name.stringValue] else {
      throw DecodingError.dataCorrupted(context)
    }

    let inner = try outer.nestedContainer(keyedBy: Inner.self, forKey: name)
    func read<Value: Decodable>(_ wrap: (Value) -> FieldValue?) throws -> FieldValue? {
      guard let decoded = try inner.decodeIfPresent(Value.self, forKey: .value) else { return nil }
      return wrap(decoded)
    }

    let value: FieldValue? =
      switch field.row.kind {
      case .text, .identifiers: try read(FieldValue.text)
      case .number: try read(FieldValue.number)
      case .date: try read(FieldValue.date)
      case .rating: try read(FieldValue.rating)
      case .flag: try read { (isSet: Bool) in isSet ? .yes : nil }
      case .status: try read(FieldValue.status)
      case .isbn: try read(FieldValue.isbn)
      case .names: try read(FieldValue.names)
      case .people: try read(FieldValue.people)
      case .series: try read(FieldValue.series)
      case .editions, .readings, .lists, .extras, .cells, .highlights, .days: throw DecodingError.dataCorrupted(context)
      }
    self.init(field, value)
  }

  package func encode(to encoder: any Encoder) throws {
    var outer = encoder.container(keyedBy: Name.self)
    var inner = outer.nestedContainer(keyedBy: Inner.self, forKey: Name(field))
    switch value {
    case nil: break
    case .text, .date, .rating, .status, .isbn: try inner.encode(value?.text, forKey: .value)
    case .number(let number): try inner.encode(number, forKey: .value)
    case .yes: try inner.encode(true, forKey: .value)
    case .names(let names): try inner.encode(names, forKey: .value)
    case .people(let people): try inner.encode(people, forKey: .value)
    case .series(let series): try inner.encode(series, forKey: .value)
    case .editions, .identifiers, .readings, .lists, .extras, .cells, .highlights, .days:
      throw EncodingError.invalidValue(self, .init(codingPath: [], debugDescription: "not a value that can be edited"))
    }
  }
}
