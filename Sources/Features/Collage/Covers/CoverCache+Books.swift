import Imaging
import Platform

extension CoverCache {
  /// Reads on all cores what a layout will ask for one book at a time.
  func readHeaders(of books: [CollageBook]) {
    _ = books.concurrentMap(size)
  }

  /// The size of the book's real cover. Nil for a book that gets a generated one.
  func size(of book: CollageBook) -> PixelSize? { usableHeader(of: book)?.size }

  /// The length of the file of the book's real cover, or 0.
  func byteCount(of book: CollageBook) -> Int { usableHeader(of: book)?.byteCount ?? 0 }

  /// Width over height of the place that suits a book. A landscape image gets the place of a usual book.
  func aspect(of book: CollageBook) -> Double {
    guard let size = size(of: book) else { return bookAspect }
    let isLandscape = size.aspect > 1.1
    if isLandscape { return bookAspect }
    return max(0.3, size.aspect)
  }

  /// The tone of the cover that the book will be drawn with, real or generated.
  func tone(of book: CollageBook) -> Tone {
    if let path = book.cover, let tone = tone(of: path) { return tone }
    return Tone(of: [GeneratedCover(for: book).mainColor])
  }

  /// Pale books first, then red through violet, then dark ones.
  func sortedByColor(_ books: [CollageBook]) -> [CollageBook] {
    let places = books.concurrentMap { self.tone(of: $0).placeInSpectrum }
    let order = books.indices.sorted { places[$0] < places[$1] }
    return order.map { books[$0] }
  }

  /// Nil if the book has no real cover, or its file cannot be read.
  func usableHeader(of book: CollageBook) -> Header? {
    guard let path = book.cover else { return nil }
    return try? header(of: path).get()
  }
}
