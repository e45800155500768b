import Books
import Collage
import Exporters
import Imaging
import Platform

/// One of the kinds of collage in a gallery.
struct Sheet: Sendable {
  /// A shelf's card on the front page.
  static let preview: Sheet = Sheet(suffix: ".small", size: PixelSize(width: 640, height: 480), books: 8)
  /// The front page's link preview.
  static let banner: Sheet = Sheet(suffix: "", size: PixelSize(width: 1200, height: 630), books: 30)

  let suffix: String
  let size: PixelSize
  let books: Int

  /// A shelf's own page. It holds no more covers than a finger can tell apart on a phone.
  static func collage(books: Int) -> Sheet {
    Sheet(suffix: "", size: PixelSize(width: 1600, height: books <= 6 ? 720 : 1080), books: 44)
  }

  var options: CollageOptions {
    var options = CollageOptions()
    (options.size, options.booksPerPage) = (size, books)
    // Colours taken from the covers sit well on a light page and on a dark one.
    (options.theme, options.showsTitle) = (.covers, false)
    return options
  }
}

/// A gallery's copy of a cover: a JPEG of modest size, whatever the original is.
struct Thumbnail: Sendable {
  let picture: Gallery.Picture
  let bytes: [UInt8]

  /// Nil for a book with no usable cover. Stored covers are named by their content, so an earlier copy is still right.
  init?(of book: Book, in folder: String) {
    guard let cover = book.cover else { return nil }
    let path = "covers/\(Path.stem(of: cover).prefix(24)).jpg"
    if let earlier = try? Files.read(Path.join(folder, path), limit: CoverCheck.mostBytes),
      let facts = try? CoverCheck.inspect(earlier)
    {
      (picture, bytes) = (Gallery.Picture(path: path, width: facts.width, height: facts.height), earlier)
    } else if let image = try? CoverPicture(of: book, width: 420, height: 630), !image.isGenerated,
      let jpeg = try? image.jpeg(quality: 82)
    {
      (picture, bytes) = (Gallery.Picture(path: path, width: image.width, height: image.height), jpeg)
    } else {
      return nil
    }
  }
}
