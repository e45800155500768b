import Books
import CGenreModel
import Glibc

/// The trained tables: a model of synopses, a model of titles, and the main genres of many authors and works.
///
/// They are read where they lie in the program, so nothing has to be loaded. `Training/genres.py` writes them, and
/// describes their layout. Here a genre is an index into `genres`, and `GenreRules.modelSections` gives its section.
struct GenreModel: Sendable {
  /// How many books of an author, or how many listings of a work, are in one genre.
  struct Tally {
    let genre: Int
    /// An estimate, and so not a whole number.
    let books: Double
  }

  /// A linear model over the TF-IDF of words.
  ///
  /// A word's value grows with how often it occurs in the text, and how rare it is among all texts. A genre's score is
  /// the sum of each word's value times its weight for that genre, divided by the length of the vector of values.
  struct WordModel: Sendable {
    private let keys: Keys
    private let scale: Double
    /// By genre.
    private let bias: [Double]
    /// Where the rarities start: one byte for each word.
    private let raritiesOffset: Int
    /// Where the weights start: one signed byte for each word and genre.
    private let weightsOffset: Int

    /// The length that a text starts with. A short text would otherwise count for as much as a long one.
    private static var leastLength: Double { 8 }

    /// Reads the model that starts at `offset`, and moves that past it.
    fileprivate init(at offset: inout Int, genreCount: Int) {
      scale = GenreModel.readNumbers(1, at: &offset)[0]
      bias = GenreModel.readNumbers(genreCount, at: &offset)
      keys = Keys(at: &offset)
      raritiesOffset = offset
      weightsOffset = raritiesOffset + keys.count
      offset = weightsOffset + keys.count * genreCount
    }

    /// The logarithm of each genre's odds for a text, and how many different words of it the model knows.
    func scores(of wordHashes: [UInt64]) -> (byGenre: [Double], knownWords: Int) {
      let bytes = GenreModel.bytes
      var scores = [Double](repeating: 0, count: bias.count)
      var squaredLength = Self.leastLength * Self.leastLength
      var knownWords = 0

      // Sorting brings the repeats of a word together.
      var remainingRows = wordHashes.compactMap(keys.row).sorted()[...]
      while let row = remainingRows.first {
        let occurrences = remainingRows.prefix { $0 == row }.count
        remainingRows = remainingRows.dropFirst(occurrences)

        let frequency = occurrences == 1 ? 1 : 1 + log(Double(occurrences))
        let value = frequency * Double(bytes[raritiesOffset + row]) / GenreModel.fixedPointScale
        let rowOffset = weightsOffset + row * scores.count
        for genre in scores.indices {
          let weight = Int8(truncatingIfNeeded: bytes[rowOffset + genre])
          scores[genre] += value * Double(weight)
        }
        squaredLength += value * value
        knownWords += 1
      }

      let factor = scale / squaredLength.squareRoot()
      for genre in scores.indices {
        scores[genre] = scores[genre] * factor + bias[genre]
      }
      return (scores, knownWords)
    }
  }

  /// The main genres of authors, or of works. Each entry of a row is a byte for the genre and a byte for its tally.
  private struct TallyTable: Sendable {
    private let keys: Keys
    private let rowsOffset: Int
    private let entriesInRow: Int

    private static var entrySize: Int { 2 }

    /// Reads the table that starts at `offset`, and moves that past it.
    init(at offset: inout Int, entriesInRow: Int) {
      keys = Keys(at: &offset)
      rowsOffset = offset
      self.entriesInRow = entriesInRow
      offset += keys.count * entriesInRow * Self.entrySize
    }

    /// Empty for a hash that the table lacks.
    func tallies(of hash: UInt64) -> [Tally] {
      guard let row = keys.row(of: hash) else { return [] }
      return (0..<entriesInRow).map { entry in
        let offset = rowsOffset + (row * entriesInRow + entry) * Self.entrySize
        let books = Double(GenreModel.bytes[offset + 1]) / GenreModel.fixedPointScale
        return Tally(genre: Int(GenreModel.bytes[offset]), books: books)
      }
    }
  }

  /// A sorted table of 32-bit hashes. The position of a hash is its row in the tables that follow.
  fileprivate struct Keys: Sendable {
    let count: Int
    private let start: Int

    private static var keySize: Int { MemoryLayout<UInt32>.size }

    /// Reads the table that starts at `offset`, and moves that past it.
    init(at offset: inout Int) {
      count = Int(GenreModel.bytes.loadUnaligned(fromByteOffset: offset, as: UInt32.self))
      start = offset + MemoryLayout<UInt32>.size
      offset = start + Self.keySize * count
    }

    /// Finds a hash by binary search, after folding it to 32 bits.
    func row(of hash: UInt64) -> Int? {
      let key = UInt32(truncatingIfNeeded: hash ^ (hash >> 32))
      let bytes = GenreModel.bytes

      var low = 0
      var high = count
      while low < high {
        let middle = (low + high) / 2
        let found = bytes.loadUnaligned(fromByteOffset: start + Self.keySize * middle, as: UInt32.self)
        if found == key { return middle }
        if found < key {
          low = middle + 1
        } else {
          high = middle
        }
      }
      return nil
    }
  }

  /// Only this many characters of a title are read.
  static var longestTitle: Int { 300 }
  /// A subtitle of at most this many words is a different feature than a longer one.
  private static var mostWordsInShortSubtitle: Int { 3 }
  /// Rarities and numbers of books are stored in sixteenths.
  private static var fixedPointScale: Double { 16 }

  /// The names of the genres.
  let genres: [String]
  /// How common each genre is.
  let shares: [Double]
  let synopsis: WordModel
  private let title: WordModel
  private let logShares: [Double]
  private let authors: TallyTable
  private let works: TallyTable

  private static var bytes: UnsafeRawBufferPointer {
    UnsafeRawBufferPointer(start: genre_model(), count: genre_model_size())
  }

  init() {
    let firstLine = Self.bytes.prefix { $0 != UInt8(ascii: "\n") }
    genres = String(decoding: firstLine, as: UTF8.self).pieces(between: ";")

    var offset = firstLine.count + 1
    shares = Self.readNumbers(genres.count, at: &offset)
    logShares = shares.map(log)
    synopsis = WordModel(at: &offset, genreCount: genres.count)
    title = WordModel(at: &offset, genreCount: genres.count)
    authors = TallyTable(at: &offset, entriesInRow: 4)
    works = TallyTable(at: &offset, entriesInRow: 2)
  }

  /// The logarithm of how much likelier the title makes each genre than it is among all books.
  func liftByTitle(of book: Book) -> [Double] {
    var scores = title.scores(of: Self.titleFeatures(of: book)).byGenre
    let sumOfOdds = scores.reduce(0) { sum, score in sum + exp(score) }
    let logOfSum = log(sumOfOdds)
    for genre in scores.indices {
      scores[genre] -= logOfSum + logShares[genre]
    }
    return scores
  }

  /// The hashes that the model of titles reads: words, pairs of words, and marks for a subtitle and a series.
  private static func titleFeatures(of book: Book) -> [UInt64] {
    let wholeTitle = book.title ?? ""
    let title = String(wholeTitle.prefix(longestTitle))
    var words: [ScannedWord] = []

    ScannedWord.scan(title, into: &words)
    var features = words.map(\.singular)
    for (word, next) in zip(words, words.dropFirst()) {
      features.append(FastHash.joining(word.singular, next.singular))
    }

    if let subtitle = title.cut(at: ":")?.after {
      ScannedWord.scan(subtitle, into: &words)
      let mark = words.count > mostWordsInShortSubtitle ? "#subtitle" : "#short subtitle"
      features.append(FastHash.of(mark.utf8))
    }

    if let series = book.series.first {
      ScannedWord.scan(series.name, into: &words)
      features += words.map(\.singular)
      features.append(FastHash.of("#series".utf8))
    }
    return features
  }

  /// The main genres of the author with this `PersonName.key`. Empty for one who is not in the table.
  func genres(ofAuthor key: String) -> [Tally] {
    guard !AuthorLeaning.isPlaceholderName(key) else { return [] }
    return authors.tallies(of: FastHash.of(key.utf8))
  }

  /// The main genres of one work. Empty for one that is not in the table.
  func genres(ofWork title: String, by authorKey: String) -> [Tally] {
    let mainTitle = title.prefix(Self.longestTitle).prefix { $0 != ":" && $0 != "(" }
    var words: [ScannedWord] = []
    ScannedWord.scan(String(mainTitle), into: &words)

    let hash = words.reduce(FastHash.of(authorKey.utf8)) { hash, word in FastHash.joining(hash, word.singular) }
    return works.tallies(of: hash)
  }

  /// Reads 32-bit floats, and moves `offset` past them.
  private static func readNumbers(_ count: Int, at offset: inout Int) -> [Double] {
    var numbers: [Double] = []
    for _ in 0..<count {
      numbers.append(Double(bytes.loadUnaligned(fromByteOffset: offset, as: Float.self)))
      offset += MemoryLayout<Float>.size
    }
    return numbers
  }
}
