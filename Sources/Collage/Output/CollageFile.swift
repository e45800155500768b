import Imaging
import Platform

package enum PictureFormat: Sendable {
  case png, jpeg

  /// By the extension; nil for one that is not a picture's.
  package init?(ofPath path: String) {
    switch Path.fileExtension(of: path) {
    case "png": self = .png
    case "jpg", "jpeg": self = .jpeg
    default: return nil
    }
  }
}

/// What a finished picture holds.
package struct Picture: Sendable {
  package struct Tile: Hashable, Sendable {
    /// The book's id.
    package let book: Int
    package let rect: PixelRect
    /// Whether its cover is a generated one.
    package let isPlaceholder: Bool
  }

  package let size: PixelSize
  /// Whether it was made smaller than asked, to fit a limit of bytes.
  package let isShrunk: Bool
  package let tiles: [Tile]
  package let warnings: [CollageWarning]
}

extension Collage {
  /// Writes the file atomically, unless it already holds this picture. `grouping` is given for one of a folder's.
  package func write(to path: String, as format: PictureFormat, grouping: String? = nil) throws -> (
    picture: Picture, isChanged: Bool
  ) {
    let (fingerprint, owner) = (fingerprint, PictureStamp.owner(grouping: grouping, path: path))
    if let old = PictureStamp(ofFileAt: path), old.fingerprint == fingerprint, old.owner == owner {
      return (picture(size: old.size, placeholders: books.map { $0.cover == nil }, warnings: []), false)
    }
    let (canvas, placeholders, warnings) = try paint()
    let file = try AtomicFile(path: path)
    func stampedNotes(size: PixelSize) -> [ImageNote] {
      // A picture with warnings gets no real fingerprint, so each run paints it again, warns again or mends it.
      [PictureStamp(fingerprint: warnings.isEmpty ? fingerprint : "flawed", size: size, owner: owner).note] + notes
    }
    var size = canvas.size
    if format == .png, options.maxBytes == nil {
      try canvas.writePNG(notes: stampedNotes(size: size)) { try file.write($0) }
    } else {
      let fitted = try ByteBudget(limit: options.maxBytes ?? .max).encode(canvas, as: format, notes: stampedNotes)
      try file.write(fitted.bytes)
      size = fitted.size
    }
    return (picture(size: size, placeholders: placeholders, warnings: warnings), try file.commit())
  }

  package var size: PixelSize { composition.size }

  private var notes: [ImageNote] {
    [ImageNote(key: "Title", text: String(caption.title.prefix(200))), ImageNote(key: "Description", text: altText)]
  }

  private func picture(size: PixelSize, placeholders: [Bool], warnings: [CollageWarning]) -> Picture {
    let scale = min(Double(size.width) / Double(self.size.width), Double(size.height) / Double(self.size.height))
    let tiles = books.indices.map {
      Picture.Tile(
        book: books[$0].id, rect: Rect(composition.covers[$0]).scaled(by: scale).snapped,
        isPlaceholder: placeholders[$0])
    }
    return Picture(size: size, isShrunk: size != self.size, tiles: tiles, warnings: warnings)
  }
}
