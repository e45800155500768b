import Imaging
import Platform

extension CoverCache {
  /// Reads on all cores what a layout will ask for one book at a time.
  func readHeaders(of books: [CollageBook]) { _ = books.concurrentMap(size) }

  /// Nil for a book that gets a generated cover.
  func size(of book: CollageBook) -> PixelSize? { book.cover.flatMap { try? header(of: $0).get().size } }

  func byteCount(of book: CollageBook) -> Int { book.cover.flatMap { try? header(of: $0).get().byteCount } ?? 0 }

  /// Width over height of the place that suits a book. A landscape image takes that of any other book.
  func aspect(of book: CollageBook) -> Double {
    size(of: book).flatMap { $0.aspect > 1.1 ? nil : max(0.3, $0.aspect) } ?? LayoutRequest.bookAspect
  }

  /// The tone of the cover that the book will be drawn with, real or generated.
  func tone(of book: CollageBook) -> Tone {
    if let path = book.cover, let tone = tone(of: path) { return tone }
    return Tone(of: [GeneratedCover(for: book).mainColor])
  }

  /// Pale books first, then red through violet, then dark ones.
  func inSpectrum(_ books: [CollageBook]) -> [CollageBook] {
    zip(books, books.concurrentMap { self.tone(of: $0).placeInSpectrum }).sorted { $0.1 < $1.1 }.map(\.0)
  }
}
