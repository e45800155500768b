import Books
import Exporters
import Platform

/// A hash of all that a file is made from, which the manifest keeps. While it stays the same, the file need not be made.
///
/// A book's page has the book, its address and the site's title in its recipe. A shelf's pages have the recipes of its
/// books. So a new rating changes one book's recipe, and only its page and its shelves are made again.
struct Recipe: Hashable, Sendable {
  /// Another build of shelfie may make other files of the same books. Builds are told apart by their size and time.
  private static let hashOfProgram: UInt64 = {
    guard let program = Files.status("/proc/self/exe") else { return FastHash.seed }
    return FastHash.of("\(program.st_size) \(program.st_mtim.tv_sec)".utf8)
  }()

  private var hash: UInt64 = hashOfProgram

  init() {}

  /// Of all that its audience sees of a book, but for its id, which no file shows.
  init(of shown: ShownBook) {
    self.init(of: shown.book)
  }

  /// Of what lists, pictures and statistics may show of a book. A new review or publisher changes none of those.
  init(ofListed shown: ShownBook) {
    let whole = shown.book
    var book = Book(id: 0, title: whole.displayTitle)
    book.contributors = whole.contributors
    book.year = whole.year
    book.series = whole.series
    book.genres = whole.genres
    book.isGenreGuessed = whole.isGenreGuessed
    book.cover = whole.cover
    book.status = whole.status
    book.rating = whole.rating
    book.favorite = whole.favorite
    book.readCount = whole.readCount
    book.readings = whole.readings
    book.abandonedReadings = whole.abandonedReadings
    book.minutesRead = whole.minutesRead
    book.lengthMinutes = whole.lengthMinutes
    book.readingDays = whole.readingDays
    self.init(of: book)

    for edition in whole.editions {
      add(edition.pages ?? 0)
      add(edition.isAudiobook ? 1 : 0)
    }
  }

  private init(of book: Book) {
    var book = book
    book.id = 0
    var bytes: [UInt8] = []
    bytes.reserveCapacity(2048)
    BookJSON.append(book, to: &bytes)
    add(number: FastHash.of(bytes))
  }

  var text: String { String(hash, radix: 36) }

  mutating func add(_ text: String?) { add(number: text?.withBytes { FastHash.of($0) } ?? 0) }
  mutating func add(_ number: Int) { add(number: UInt64(truncatingIfNeeded: number)) }
  mutating func add(_ other: Recipe?) { add(number: other?.hash ?? 0) }

  mutating func add(_ image: Gallery.Image?) {
    add(image?.path)
    add(image?.width ?? 0)
    add(image?.height ?? 0)
  }

  private mutating func add(number: UInt64) { hash = FastHash.joining(hash, number) }
}
