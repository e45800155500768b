import Books
import CGenreModel
import Glibc

/// The trained tables, read where they lie in the program, so that nothing is loaded. `Training/genres.py` writes them
/// and describes their layout.
struct GenreModel: Sendable {
  /// A linear model over the TF-IDF of words.
  struct Words: Sendable {
    fileprivate let keys: Keys
    private let scale: Double
    private let bias: [Double]
    private let rarities: Int
    private let weights: Int

    /// A short text would otherwise count for as much as a long one.
    private static var leastLength: Double { 8 }

    fileprivate init(at offset: inout Int, genres: Int) {
      scale = GenreModel.numbers(1, at: &offset)[0]
      bias = GenreModel.numbers(genres, at: &offset)
      keys = Keys(at: &offset)
      (rarities, weights) = (offset, offset + keys.count)
      offset += keys.count * (1 + genres)
    }

    /// The logarithm of each genre's odds, and how many different words it knows.
    func scores(of hashes: [UInt64]) -> (scores: [Double], known: Int) {
      let (rows, bytes) = (hashes.compactMap(keys.row).sorted(), GenreModel.bytes)
      var (sums, squares, known) = ([Double](repeating: 0, count: bias.count), Self.leastLength * Self.leastLength, 0)
      var rest = rows[...]
      while let row = rest.first {
        let times = rest.prefix { $0 == row }.count
        let value = (times == 1 ? 1 : 1 + log(Double(times))) * Double(bytes[rarities + row]) / 16
        for genre in sums.indices {
          sums[genre] += value * Double(Int8(truncatingIfNeeded: bytes[weights + row * sums.count + genre]))
        }
        (rest, squares, known) = (rest.dropFirst(times), squares + value * value, known + 1)
      }
      let factor = scale / squares.squareRoot()
      for genre in sums.indices { sums[genre] = sums[genre] * factor + bias[genre] }
      return (sums, known)
    }
  }

  /// Sorted hashes.
  fileprivate struct Keys: Sendable {
    let count: Int
    private let start: Int

    init(at offset: inout Int) {
      (count, start) = (Int(GenreModel.bytes.loadUnaligned(fromByteOffset: offset, as: UInt32.self)), offset + 4)
      offset = start + 4 * count
    }

    func row(of hash: UInt64) -> Int? {
      let (key, bytes) = (UInt32(truncatingIfNeeded: hash ^ hash >> 32), GenreModel.bytes)
      var (low, high) = (0, count)
      while low < high {
        let middle = (low + high) / 2
        let found = bytes.loadUnaligned(fromByteOffset: start + 4 * middle, as: UInt32.self)
        if found == key { return middle }
        if found < key { low = middle + 1 } else { high = middle }
      }
      return nil
    }
  }

  let genres: [String]
  /// How common each genre is.
  let shares: [Double]
  let synopsis: Words
  private let title: Words
  private let logShares: [Double]
  private let authors: Keys
  private let authorRows: Int

  private static var bytes: UnsafeRawBufferPointer {
    UnsafeRawBufferPointer(start: genre_model(), count: genre_model_size())
  }

  init() {
    let names = Self.bytes.prefix { $0 != 10 }
    genres = String(decoding: names, as: UTF8.self).pieces(between: ";")
    var offset = names.count + 1
    shares = Self.numbers(genres.count, at: &offset)
    logShares = shares.map(log)
    synopsis = Words(at: &offset, genres: genres.count)
    title = Words(at: &offset, genres: genres.count)
    authors = Keys(at: &offset)
    authorRows = offset
  }

  /// The logarithm of how much likelier the title makes each genre than it is among all books.
  func liftByTitle(of book: Book) -> [Double] {
    var words: [ScannedWord] = []
    let text = String((book.title ?? "").prefix(300))
    ScannedWord.scan(text, into: &words)
    var hashes =
      words.map(\.singular) + zip(words, words.dropFirst()).map { FastHash.joining($0.singular, $1.singular) }
    if let subtitle = text.cut(at: ":")?.after {
      ScannedWord.scan(subtitle, into: &words)
      hashes.append(FastHash.of((words.count > 3 ? "#subtitle" : "#short subtitle").utf8))
    }
    if let series = book.series.first {
      ScannedWord.scan(series.name, into: &words)
      hashes += words.map(\.singular) + [FastHash.of("#series".utf8)]
    }
    var scores = title.scores(of: hashes).scores
    let total = log(scores.reduce(0) { $0 + exp($1) })
    for genre in scores.indices { scores[genre] -= total + logShares[genre] }
    return scores
  }

  /// About how many books the author has in each of their main genres. Empty for one who is not in the table.
  func books(by key: String) -> [(genre: Int, books: Double)] {
    guard !AuthorLeaning.isNobody(key), let row = authors.row(of: FastHash.of(key.utf8)) else { return [] }
    let start = authorRows + 8 * row
    return (0..<4).map { (Int(Self.bytes[start + 2 * $0]), Double(Self.bytes[start + 2 * $0 + 1]) / 16) }
  }

  private static func numbers(_ count: Int, at offset: inout Int) -> [Double] {
    defer { offset += 4 * count }
    return (0..<count).map { [offset] in Double(bytes.loadUnaligned(fromByteOffset: offset + 4 * $0, as: Float.self)) }
  }
}
