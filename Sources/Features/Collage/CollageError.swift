import Imaging

/// Why a picture cannot be made.
package enum CollageError: Error, Hashable, CustomStringConvertible {
  case noSuchPage(Int, pageCount: Int)
  case noRoom(books: Int, canvas: PixelSize)
  case tooManyBytes(limit: Int, smallest: Int)

  package var description: String {
    switch self {
    case .noSuchPage(let page, let count):
      let pages = count == 1 ? "one page" : "\(count) pages"
      return "there is no page \(page): the books fill \(pages)"
    case .noRoom(let books, let canvas):
      let covers = books == 1 ? "a cover" : "\(books) covers"
      return "no room for \(covers) in \(canvas) pixels; try a larger size, a smaller gap or fewer books a page"
    case .tooManyBytes(let limit, let smallest):
      return "the picture cannot be made to fit in \(limit) bytes; its smallest form takes \(smallest)"
    }
  }
}
