import Books
import Exporters
import Importers

/// Turns the cells that the reader changed in one row into changes to its book.
///
/// Each cell is first laid over a copy of the book, since several columns may show one field: `authors` and
/// `contributors` are both its people. `changes` then has the differences, and any that a cell implies.
struct RowRevision {
  typealias Unreadable = SavedCell.Unreadable

  private static let advice: [Field: String] = [
    .identifiers: "`shelfie edit BOOK --id` sets your own id",
    .privateTags: "`shelfie tag private TAG` makes a tag private",
    .abandonedReadings: "the status abandoned marks the last reading",
  ]

  let book: Book
  private let order: DateOrder?
  private let covers: RowCovers
  private var wanted: Book
  private var edits: [Field: Edit] = [:]
  /// A date read is a new one, so it gives the book a status as `edit --finished` does.
  private var addedFinish: PartialDate?

  init(of book: Book, order: DateOrder?, covers: RowCovers) {
    self.book = book
    self.order = order
    self.covers = covers
    wanted = book
  }

  // MARK: Taking cells

  /// Returns false if the cell is only another way to write what the book has. `date_read` has to come last.
  mutating func take(_ cell: SavedCell, in column: ExportColumn) throws -> Bool {
    let before = (wanted, edits, addedFinish)
    switch column.content {
    case .authors: try takeAuthors(in: cell)
    case .dateRead: try takeDateRead(try cell.day(order: order))
    case .extra(let name): take(extra: try cell.plainText(), named: name)
    case .field(.coverFile): try takeCover(at: try cell.plainText())
    case .field(let field): try take(try cell.value(of: field, order: order), as: field)
    case .position: throw Unreadable("this column cannot be edited; change the number in the column lists")
    case .id, .sources, .rowKey, .editions, .listPositions: break
    }
    return before != (wanted, edits, addedFinish)
  }

  /// Gives the book back the tags that a cell lacks only because the export did not show them.
  mutating func keepTags() {
    wanted.tags += Self.names(book.tags, notIn: wanted.tags)
  }

  private mutating func take(_ value: FieldValue?, as field: Field) throws {
    switch field {
    case .title where value == nil:
      throw Unreadable("a title cannot be emptied; `shelfie delete` removes a book")
    case .genres where value?.items.contains(where: Labels.isGenreAll) == true:
      throw Unreadable(Labels.genreAllIsFixed.description)
    case .contributors:
      var others: [Contributor] = []
      if case .people(let people) = value {
        others = people
      }
      wanted.contributors = wanted.contributors.filter { $0.role == nil } + others
    case .readings:
      field.row.book?.access.write(&wanted, value)
      try Self.checkOrder(of: wanted.readings.filter { !book.readings.contains($0) })
    case .tags, .lists, .extras:
      field.row.book?.access.write(&wanted, value)
    case .review:
      takeReview(value?.text)
    case .markedReview where value != nil:
      set(.review, to: value)
    case .isGenreGuessed where value == nil && book.isGenreGuessed:
      // The reader confirms the guess.
      edits[.genres] = edits[.genres] ?? Edit(.genres, book[.genres])
    case .isPrivate where value == nil && wanted.tags.contains(where: book.privateTags.contains):
      throw Unreadable("the book stays private while it has a private tag")
    case .pdf:
      set(field, to: value.map { .text(covers.location(ofPDF: $0.text)) })
    default:
      guard field.row.option != nil, field != .identifiers else { throw Self.refusal(of: field) }
      set(field, to: value)
    }
  }

  private static func refusal(of field: Field) -> Unreadable {
    let parts = ["this column cannot be edited", advice[field]]
    return Unreadable(parts.compactMap { $0 }.joined(separator: "; "))
  }

  private mutating func set(_ field: Field, to value: FieldValue?) {
    let edit = Edit(field, value)
    let present = field == .review ? Edit(field, asIn: book) : Edit(field, book[field])
    guard edit != present else { return }
    edits[field] = edit
  }

  /// A name that the book has is one person, however it looks. Any other text is read as `edit --author` reads it.
  private mutating func takeAuthors(in cell: SavedCell) throws {
    var people: [Contributor] = []
    for name in try cell.names() {
      if var known = book.contributors.first(where: { $0.name.caseFolded == name.caseFolded }) {
        known.name = name
        known.role = nil
        people.append(known)
      } else {
        let credited = Credits(name).people
        people += credited.isEmpty ? [Contributor(name: name)] : credited
      }
    }
    wanted.contributors = people + wanted.contributors.filter { $0.role != nil }
  }

  /// The plain review of a book with spoilers may have them anywhere once it is changed, so all of it is flagged.
  private mutating func takeReview(_ text: String?) {
    guard let text, book.markedReview != nil, !Review(marked: text).hasSpoilers else {
      set(.review, to: text.map(FieldValue.text))
      return
    }
    set(.review, to: .text(Review.flagged(text)))
  }

  private mutating func take(extra value: String?, named name: String) {
    let name = book.extra(named: name)?.name ?? name
    let index = wanted.extras.firstIndex { $0.name.caseFolded == name.caseFolded }
    let replacement = value.map { [Record.Extra(name: name, value: $0)] } ?? []
    if let index {
      wanted.extras.replaceSubrange(index...index, with: replacement)
    } else {
      wanted.extras += replacement
    }
  }

  private mutating func takeCover(at path: String?) throws {
    guard let path else {
      set(.coverFile, to: nil)
      return
    }
    do {
      edits[.coverFile] = Edit(.coverFile, .text(try covers.take(fileAt: path)))
    } catch let unusable as CoverIntake.Unusable {
      throw Unreadable(unusable.cause == .outside ? "\(unusable) lies outside the folder" : unusable.description)
    }
  }

  /// Corrects or removes the last finished reading. A book that has none gets one.
  private mutating func takeDateRead(_ date: PartialDate?) throws {
    guard date != wanted.lastRead else { return }
    guard wanted.readings == book.readings else { throw Unreadable("it disagrees with the changed column readings") }

    let last = wanted.readings.lastIndex { book.hasFinished($0) && $0.finished == book.lastRead }
    guard let last else {
      addedFinish = date
      return
    }

    let corrected = Reading(started: wanted.readings[last].started, finished: date)
    try Self.checkOrder(of: [corrected])
    if corrected == Reading() {
      wanted.readings.remove(at: last)
    } else {
      wanted.readings[last] = corrected
    }
  }

  private static func checkOrder(of readings: [Reading]) throws {
    guard let backwards = readings.first(where: { !$0.isInOrder }) else { return }
    throw Unreadable("a reading cannot finish before it starts: \(backwards)")
  }

  // MARK: The changes

  /// The places on lists that are new or have another number. `ListMoves` makes changes of them.
  var movedPlaces: [ListPlace] {
    wanted.lists.filter { place in
      guard let rank = book.position(onList: place.name) else { return true }
      return place.rank != 0 && place.rank != rank
    }
  }

  /// The tags and genres whose capitals were corrected. A name has one spelling for all books, so it is renamed.
  var respellings: [Change] {
    let genres = edits[.genres]?.value?.items ?? []
    return Self.respellings(of: book.tags, in: wanted.tags).map(Change.renameTag)
      + Self.respellings(of: book.genres, in: genres).map(Change.renameGenre)
  }

  func changes() throws -> [Change] {
    var revision = Revision()
    revision.edits = edits.values.sorted { $0.field < $1.field }
    if wanted.contributors != book.contributors {
      revision.edits.append(Edit(.contributors, .people(wanted.contributors)))
    }
    revision.tags = Self.names(wanted.tags, notIn: book.tags)
    revision.untags = Self.names(book.tags, notIn: wanted.tags)
    revision.dates.finished = addedFinish

    let goneExtras = Self.names(book.extras.map(\.name), notIn: wanted.extras.map(\.name))
    revision.extras = goneExtras.map { Record.Extra(name: $0, value: "") }
    revision.extras += wanted.extras.filter { !book.extras.contains($0) }

    var changes = try revision.changes(to: book)
    changes += book.readings.filter { !wanted.readings.contains($0) }.map(Change.dropReading)
    changes += wanted.readings.filter { !book.readings.contains($0) }.map(Change.addReading)

    let leftLists = Self.names(book.lists.map(\.name), notIn: wanted.lists.map(\.name))
    return changes + leftLists.map { .list(name: $0, position: nil) }
  }

  private static func names(_ names: [String], notIn others: [String]) -> [String] {
    let foldedOthers = Set(others.map(\.caseFolded))
    return names.filter { !foldedOthers.contains($0.caseFolded) }
  }

  private static func respellings(of old: [String], in new: [String]) -> [(from: String, to: String)] {
    new.compactMap { name in
      guard let known = old.first(where: { $0.caseFolded == name.caseFolded }), known != name else { return nil }
      return (from: known, to: name)
    }
  }
}
