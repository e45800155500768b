import Books

/// A book's editions, from all of its records.
///
/// Editions from two records are one if they have the same ISBN, or if nothing about them differs. So "Penguin, 2003"
/// from one source and "Penguin, 480 pages" from another become "Penguin, 2003, 480 pages".
extension Claims {
  /// An edition is compared with at most this many others, which keeps the work linear for a book with thousands.
  private static let mostEditionsCompared: Int = 500

  /// The best source's come first.
  var editions: [Edition] {
    var editions: [Edition] = []
    for state in states {
      // Only the editions of earlier records are compared, so those that one record lists apart stay apart.
      let comparedCount = min(editions.count, Self.mostEditionsCompared)
      if !state.record.edition.isEmpty {
        Self.add(state.record.edition, to: &editions, comparingFirst: comparedCount)
      }
      for edition in state.record.otherEditions where !edition.isEmpty {
        Self.add(edition, to: &editions, comparingFirst: comparedCount)
      }
    }

    if isEdited(.isbn) {
      Self.applyEdit(ofISBN: editedValues.edition.isbn, to: &editions)
    }
    for field in Field.ofEdition where field != .isbn && isEdited(field) {
      Self.applyEdit(of: field, value: editedValues[field], to: &editions)
    }
    if !lookups.isEmpty {
      fillInFromLookups(&editions)
    }
    return editions
  }

  /// A lookup gives the first edition its pages or its ISBN, if no edition has any and the reader has not cleared them.
  private func fillInFromLookups(_ editions: inout [Edition]) {
    var found = Edition()
    if !isEdited(.pages), editions.allSatisfy({ $0.pages == nil }) {
      found.pages = lookups.lazy.compactMap(\.found.pages).first
    }
    if !isEdited(.isbn), editions.allSatisfy({ $0.isbn == nil }) {
      found.isbn = lookups.lazy.compactMap(\.found.isbn).first
    }

    guard !found.isEmpty else { return }
    if editions.isEmpty {
      editions = [found]
    } else {
      editions[0] = editions[0].fillingGaps(from: found)
    }
  }

  /// Fills the gaps of a matching edition among the first `count`. With no match, appends the new one.
  private static func add(_ new: Edition, to editions: inout [Edition], comparingFirst count: Int) {
    if let index = indexOfMatch(for: new, in: editions.prefix(count)) {
      editions[index] = editions[index].fillingGaps(from: new)
    } else {
      editions.append(new)
    }
  }

  private static func indexOfMatch(for new: Edition, in editions: ArraySlice<Edition>) -> Int? {
    if let isbn = new.isbn, let index = editions.firstIndex(where: { $0.isbn == isbn }) { return index }
    return editions.firstIndex { $0.isCompatible(with: new) }
  }

  /// A value goes to the first edition, which is the one that the book shows. Clearing takes it from all.
  private static func applyEdit(of field: Field, value: FieldValue?, to editions: inout [Edition]) {
    guard let access = field.row.edition?.access else { return }
    if editions.isEmpty {
      editions = [Edition()]
    }

    if let value {
      access.write(&editions[0], value)
    } else {
      for index in editions.indices {
        access.write(&editions[index], nil)
      }
    }
    editions.removeAll(where: \.isEmpty)
  }

  /// The reader's ISBN corrects a sole edition, and otherwise names the one to put first. Clearing takes it from all.
  private static func applyEdit(ofISBN isbn: ISBN?, to editions: inout [Edition]) {
    if isbn == nil || editions.count == 1 {
      for index in editions.indices {
        editions[index].isbn = isbn
      }
      editions.removeAll(where: \.isEmpty)
      return
    }

    var chosen = Edition(isbn: isbn)
    if let index = editions.firstIndex(where: { $0.isbn == isbn }) {
      chosen = editions.remove(at: index)
    }
    editions.insert(chosen, at: 0)
  }
}

extension Edition {
  /// Whether they agree in every part that both have.
  fileprivate func isCompatible(with other: Edition) -> Bool {
    func agree<Value: Equatable>(_ one: Value?, _ other: Value?) -> Bool {
      one == nil || other == nil || one == other
    }
    return agree(isbn, other.isbn)
      && agree(publisher, other.publisher)
      && agree(year, other.year)
      && agree(pages, other.pages)
      && agree(language, other.language)
      && agree(format, other.format)
  }

  fileprivate func fillingGaps(from other: Edition) -> Edition {
    Edition(
      isbn: isbn ?? other.isbn,
      publisher: publisher ?? other.publisher,
      year: year ?? other.year,
      pages: pages ?? other.pages,
      language: language ?? other.language,
      format: format ?? other.format)
  }
}
