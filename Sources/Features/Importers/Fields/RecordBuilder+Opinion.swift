import Books

/// The cells that hold ratings, reviews, notes and blurbs.
extension RecordBuilder {
  // MARK: Ratings

  mutating func addRating(_ cell: Cell) {
    guard let cell = extractStatus(from: cell) else { return }

    let isFirst = record.rating == nil
    let rating = rating(in: cell)
    record.rating = preferFirst(record.rating, or: rating, from: cell)
    if isHomemade, isFirst, rating != nil {
      keepAsWritten(rating: cell)
    }
  }

  mutating func addAverageRating(_ cell: Cell) {
    if record.averageRating == nil {
      record.averageRating = rating(in: cell)
    }
  }

  mutating func addRatingOrNote(_ cell: Cell) {
    let hasStars = LooseNumber.stars(cell.text, outOf: scale(of: cell)) != nil
    if hasStars || Shelf(cell.text) == .status(.abandoned) {
      record.stated.add(.rating)
      addRating(cell.moved(to: .rating))
    } else {
      cellUse = .field(.notes)
      record.stated.add(.notes)
      addNotes(cell.moved(to: .notes))
    }
  }

  /// Notes what the cell said, so that a later import can see whether the cell has changed or only its scale.
  private mutating func keepAsWritten(rating cell: Cell) {
    let isGuess = cell.column == .rating
    var text = cell.text
    if let points = LooseNumber.points(cell.text) {
      // A plain number that was taken as out of five needs no note, since the rating says it all.
      if isGuess, scale(of: cell) == 5 { return }
      text = String(points)
    }
    record.writtenCells.append(Record.WrittenCell(.rating, text: text, isGuess: isGuess))
  }

  /// The highest rating that the cell's column can give.
  private func scale(of cell: Cell) -> Double {
    if cell.column == .ratingOutOfTen { return 10 }
    return cell.source?.ratingScale ?? 5
  }

  private mutating func rating(in cell: Cell) -> Rating? {
    let scale = scale(of: cell)
    if let stars = LooseNumber.stars(cell.text, outOf: scale) { return Rating(stars: stars) }

    var expected = "a rating from 0 to \(Int(scale))"
    if cell.column != .averageRating, let column = cell.source, LooseNumber.stars(cell.text, outOf: 10) != nil {
      expected += " (for a scale of ten, use \(column.option(toReadAs: "rating out of 10")))"
    }
    keepUnreadable(cell, expected: expected)
    return nil
  }

  // MARK: Prose

  mutating func addReview(_ cell: Cell) {
    var text = cell.text
    if !isVerbatim {
      adviseIfHTML(cell, readAs: style.prose)
      text = style.prose.read(text.withLineFeeds)
    }
    record.review = Self.appending(paragraph: text, to: record.review)
  }

  /// Anything but yes or no, such as BookWyrm's content warning, is a reason to fold the review and is worth keeping.
  mutating func addSpoilerMark(_ cell: Cell) {
    let answer = cell.text.flag
    guard answer != false else { return }

    if answer == nil || record.review == nil {
      keepAsExtra(cell)
    }
    if let review = record.review {
      record.review = Review.flagged(review)
    }
  }

  mutating func addNotes(_ cell: Cell) {
    // A site that writes its reviews in HTML leaves private notes as they were typed, but for their line breaks.
    var cell = cell
    if !isVerbatim, style.prose == .html, cell.text.includes("<br/>") {
      cell = cell.with(text: cell.text.replacing("<br/>", with: "\n"))
    }

    let text = style.isAllHTML ? plainText(of: cell, in: .html) : cell.text.withLineFeeds
    record.notes = Self.appending(paragraph: text, to: record.notes)
  }

  mutating func addDescription(_ cell: Cell) {
    adviseIfHTML(cell, readAs: style.prose)
    let text = plainText(of: cell, in: style.prose)
    record.description = Self.appending(paragraph: text, to: record.description)
  }

  /// shelfie's own export has the review twice: plain, and with its spoilers marked. If the plain one was edited since,
  /// its spoilers could be anywhere, so all of it is flagged.
  mutating func finishReview() {
    guard let marked = record.markedReview.take(), let review = record.review else { return }
    if Review(marked: marked).plain == review {
      record.review = marked
    } else {
      record.review = Review.flagged(review)
    }
  }

  private mutating func adviseIfHTML(_ cell: Cell, readAs markup: TextMarkup) {
    guard isHomemade, !isVerbatim else { return }
    if markup == .plain, TextMarkup.seemsHTML(cell.text) {
      advice.append(.seemsHTML(cell))
    }
  }

  /// The text without its markup, and without marks of spoilers, which only a review can hold.
  private func plainText(of cell: Cell, in markup: TextMarkup) -> String {
    let text = cell.text.withLineFeeds
    guard !isVerbatim, markup != .plain else { return text }
    return Review(marked: markup.read(text)).plain
  }

  /// Leaves out a paragraph that is empty, or that is the whole of the present text.
  private static func appending(paragraph: String, to present: String?) -> String? {
    let paragraph = paragraph.stripped.composed
    guard !paragraph.isEmpty, paragraph != present else { return present }
    guard let present else { return paragraph }
    return present + "\n\n" + paragraph
  }
}
