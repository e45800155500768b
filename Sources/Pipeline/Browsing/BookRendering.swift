import Books
import Collage

extension Book {
  /// The stored cover, made to fit a box. Nil if there is none, or it cannot be read.
  package func coverPicture(width: Int, height: Int) throws -> CoverPicture? {
    guard cover != nil else { return nil }
    let picture = try CoverPicture(of: self, width: width, height: height)
    return picture.isGenerated ? nil : picture
  }
}
