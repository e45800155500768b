import Books
import Collage
import Imaging

func book(_ id: Int, title: String? = nil, cover: String? = nil, stars: Double? = nil, favorite: Bool = false)
  -> CollageBook
{
  var book = Book(id: id, title: title ?? "Book \(id)")
  book.contributors = [Contributor(name: "Author \(id)")]
  book.cover = cover
  book.rating = stars.flatMap(Rating.init(stars:))
  book.favorite = favorite
  return CollageBook(book)
}

func options(_ change: (inout CollageOptions) -> Void) -> CollageOptions {
  var options = CollageOptions()
  change(&options)
  return options
}

func picture(_ width: Int, _ height: Int, _ ground: Color, draw: (Pen) -> Void = { _ in }) throws -> Bitmap {
  let bitmap = try Bitmap(size: PixelSize(width: width, height: height))
  bitmap.fill(ground)
  draw(Pen(on: bitmap))
  return bitmap
}
