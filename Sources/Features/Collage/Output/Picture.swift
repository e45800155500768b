import Imaging
import Platform

/// The kinds of file that a picture can be written as.
package enum PictureFormat: Sendable {
  case png, jpeg
  /// These two are for a site, where pictures are shown smaller than they are, and have to load fast.
  case lightJPEG, webP

  package var fileExtension: String {
    switch self {
    case .png: "png"
    case .jpeg, .lightJPEG: "jpg"
    case .webP: "webp"
    }
  }

  /// By the extension; nil for one that is not that of a PNG or a JPEG.
  package init?(ofPath path: String) {
    switch Path.fileExtension(of: path) {
    case "png": self = .png
    case "jpg", "jpeg": self = .jpeg
    default: return nil
    }
  }
}

/// What a finished picture holds, and where, in the pixels of its file.
package struct Picture: Sendable {
  /// The place of one book's cover or spine.
  package struct Tile: Hashable, Sendable {
    /// The book's id.
    package let book: Int
    package let rect: PixelRect
    /// Whether its cover is a generated one.
    package let isPlaceholder: Bool
  }

  /// A block of text that is on no cover and no spine.
  package struct Text: Hashable, Sendable {
    package let text: String
    /// The box around its letters.
    package let rect: PixelRect
    package let size: Double
    package let color: Color
  }

  package let size: PixelSize
  /// Whether it was made smaller than asked, to fit a limit of bytes.
  package let isShrunk: Bool
  package let tiles: [Tile]
  package let texts: [Text]
  package let warnings: [CollageWarning]
}
