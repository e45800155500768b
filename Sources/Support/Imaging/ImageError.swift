/// Why an image could not be read or made. The descriptions follow a file's name and a colon.
package enum ImageError: Error, Hashable, CustomStringConvertible {
  case empty
  case webPage
  case unknownFormat
  case truncated(ImageFormat)
  case damaged(ImageFormat, reason: String)
  case tooLarge(PixelSize, mostPixels: Int)
  case outOfMemory(PixelSize)
  case notEncoded(ImageFormat, reason: String)

  package var description: String {
    switch self {
    case .empty: "the file is empty"
    case .webPage: "it is a web page, not an image"
    case .unknownFormat: "it is not a JPEG, PNG, WebP, AVIF or GIF image"
    case .truncated(let format): "the \(format.rawValue) image is truncated"
    case .damaged(let format, let reason): "the \(format.rawValue) image is damaged (\(reason))"
    case .tooLarge(let size, let mostPixels):
      "\(size) pixels is too large (at most \(mostPixels / 1_000_000) megapixels, and \(Bitmap.longestSide) a side)"
    case .outOfMemory(let size): "there is not enough memory for \(size) pixels"
    case .notEncoded(let format, let reason): "the \(format.rawValue) image could not be written (\(reason))"
    }
  }
}
