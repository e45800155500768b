import Books

/// A source remembers how its files are read, so that a column which was once mapped to the notes stays there.
extension ReadOptions {
  /// These options, and the remembered ones for all that they leave open.
  package func completed(by remembered: SourceOptions?) -> ReadOptions {
    guard let remembered else { return self }
    var options = self
    options.format = format ?? remembered.format
    options.dateOrder = dateOrder ?? remembered.dateOrder.flatMap(DateOrder.init)
    options.nameOrder = nameOrder ?? remembered.nameOrder.flatMap(NameOrder.init)
    options.readIn = readIn ?? remembered.readIn
    options.markup = markup ?? remembered.markup.flatMap(TextMarkup.init)
    options.encoding = encoding ?? remembered.encoding
    options.isEncodingRemembered = encoding == nil
    if sheets.isEmpty {
      options.sheets = remembered.sheets ?? []
    }
    if let map = remembered.map {
      options.completeColumnMap(by: map)
    }
    return options
  }

  /// Adds the remembered mappings whose heading and field are both still free.
  private mutating func completeColumnMap(by remembered: [String: String]) {
    let givenHeadings = Set(columnMap.keys.map(\.headingKey))
    // Several columns can be notes, but only one can be the rating.
    let takenColumns = Set(columnMap.values.compactMap(Column.init(mappedTo:))).subtracting(Column.repeatable)

    for (heading, field) in remembered where !givenHeadings.contains(heading.headingKey) {
      guard let column = Column(mappedTo: field), !takenColumns.contains(column) else { continue }
      columnMap[heading] = field
    }
  }

  /// These options without what does not concern a file with these headings, since one command may be given many files.
  package func narrowed(toHeadings headings: [String], isWorkbook: Bool) -> ReadOptions {
    var options = self
    let keys = Set(headings.map(\.headingKey))
    options.columnMap = columnMap.filter { heading, _ in
      keys.contains(heading.headingKey) || ColumnMap.mayBeLetters(heading)
    }
    if !isWorkbook {
      options.sheets = []
    }
    return options
  }

  /// The options in the form in which a source stores them. Nil if none is set.
  package var remembered: SourceOptions? {
    var options = SourceOptions()
    options.format = format
    options.map = columnMap.isEmpty ? nil : columnMap
    options.dateOrder = dateOrder?.rawValue
    options.nameOrder = nameOrder?.rawValue
    options.readIn = readIn
    options.markup = markup?.rawValue
    options.encoding = encoding
    options.sheets = sheets.isEmpty ? nil : sheets
    return options == SourceOptions() ? nil : options
  }
}
