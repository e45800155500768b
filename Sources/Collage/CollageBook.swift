import Books

/// Only the fields of a book that a picture needs, so that a large catalog can be held at once.
package struct CollageBook: Hashable, Sendable {
  static let favoriteMerit: Int = 1000

  package let id: Int
  package let title: String
  /// Empty when no author is known.
  package let byline: String
  package let cover: String?
  package let rating: Rating?
  package let favorite: Bool
  package let lastRead: PartialDate?

  package init(_ book: Book) {
    let authors = book.authors.filter { !$0.isEmpty }
    id = book.id
    title = book.displayTitle
    byline = authors.count > 2 ? "\(authors[0]) and others" : authors.joined(separator: " & ")
    cover = book.cover
    rating = book.rating
    favorite = book.favorite
    lastRead = book.lastRead
  }

  /// Favourites stand above any rating. An unrated book stands just below three stars, above those its reader disliked.
  var merit: Int { (favorite ? Self.favoriteMerit : 0) + (rating?.hundredths ?? 299) }
}
