import Books

/// The cells that tell what the reader, or a blurb, says of the book.
extension RecordBuilder {
  mutating func addOpinion(_ cell: Cell) {
    switch cell.column {
    case .rating, .ratingOutOfFive, .ratingOutOfTen:
      guard let cell = takingStatus(from: cell) else { return }
      let isFirst = record.rating == nil
      record.rating = choose(record.rating, or: rating(in: cell), from: cell)
      if isHomemade, isFirst, record.rating != nil { keepAsWritten(rating: cell) }
    case .averageRating: record.averageRating = record.averageRating ?? rating(in: cell)
    case .ratingOrNote:
      let isRating =
        LooseNumber.stars(cell.text, outOf: scale(of: cell)) != nil || Shelf(cell.text) == .status(.abandoned)
      record.stated.formUnion((isRating ? Column.rating : .notes).fields)
      addOpinion(cell.moved(to: isRating ? .rating : .notes))
    case .reviewTitle, .review: record.review = paragraphs(record.review, text(of: cell, in: style.prose))
    case .isSpoiler:
      // Anything but yes or no, such as BookWyrm's content warning, is a reason to fold the review and worth keeping.
      if cell.text.flag == nil || (cell.text.flag == true && record.review == nil) { keep(cell) }
      if cell.text.flag != false { record.review = record.review.map(Review.flagged) }
    case .notes:
      // A site that writes its reviews in HTML leaves private notes as they were typed, but for their line breaks.
      let hasBreaks = !isVerbatim && style.prose == .html && cell.text.includes("<br/>")
      let notes = cell.moved(to: .notes, text: hasBreaks ? cell.text.replacing("<br/>", with: "\n") : nil)
      record.notes = paragraphs(record.notes, style.isAllHTML ? plain(notes, in: .html) : notes.text.withLineFeeds)
    default: record.description = paragraphs(record.description, plain(cell, in: style.prose))
    }
  }

  /// shelfie's own export has the review twice. If the plain one was edited since, nobody knows what it gives away.
  mutating func finishReview() {
    guard let marked = record.markedReview.take(), let review = record.review else { return }
    record.review = Review(marked: marked).plain == review ? marked : Review.flagged(review)
  }

  /// A plain number that was taken as out of five needs no note, since the rating says it all.
  private mutating func keepAsWritten(rating cell: Cell) {
    let (points, isGuess) = (LooseNumber.points(cell.text), cell.column == .rating)
    guard points == nil || !isGuess || scale(of: cell) != 5 else { return }
    record.writtenCells.append(
      Record.WrittenCell(.rating, text: points.map { String($0) } ?? cell.text, isGuess: isGuess))
  }

  private func scale(of cell: Cell) -> Double {
    cell.column == .ratingOutOfTen ? 10 : ratingScales.isEmpty ? 5 : ratingScales[cell.heading] ?? 5
  }

  private mutating func rating(in cell: Cell) -> Rating? {
    let scale = scale(of: cell)
    guard let stars = LooseNumber.stars(cell.text, outOf: scale) else {
      let isOutOfTen = LooseNumber.stars(cell.text, outOf: 10) != nil
      let advice = isOutOfTen ? " (for a scale of ten, use --map \"\(cell.heading)=rating out of 10\")" : ""
      doubt(cell, expected: "a rating from 0 to \(Int(scale))" + advice)
      return nil
    }
    return Rating(stars: stars)
  }

  private mutating func text(of cell: Cell, in markup: TextMarkup) -> String {
    guard !isVerbatim else { return cell.text }
    if isHomemade, markup == .plain, TextMarkup.seemsHTML(cell.text) { advice.append(.seemsHTML(cell)) }
    return markup.read(cell.text.withLineFeeds)
  }

  /// Only a review can hold spoilers.
  private mutating func plain(_ cell: Cell, in markup: TextMarkup) -> String {
    let text = text(of: cell, in: markup)
    return isVerbatim || markup == .plain ? cell.text.withLineFeeds : Review(marked: text).plain
  }

  private func paragraphs(_ present: String?, _ text: String) -> String? {
    let text = text.stripped.composed
    guard !text.isEmpty, text != present else { return present }
    return present.map { $0 + "\n\n" + text } ?? text
  }
}
