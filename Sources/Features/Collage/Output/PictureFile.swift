import Books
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

  /// A block of text that is on no cover and no spine.
  package struct Text: Hashable, Sendable {
    package let text: String
    /// The box of its ink.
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

extension Artwork {
  /// Writes the file atomically, unless it already holds this picture.
  package func write(to path: String, as format: PictureFormat) throws -> (picture: Picture, isChanged: Bool) {
    if let picture = picture(heldBy: path, grouping: nil) { return (picture, false) }
    let file = try AtomicFile(path: path)
    let picture = try paint(for: path, as: format, grouping: nil) { try file.write($0) }
    return (picture, try file.commit())
  }

  /// Nil unless the file is a whole copy of this picture. `grouping` is given for one of a folder's.
  package func picture(heldBy path: String, grouping: String?) -> Picture? {
    guard let stamp = PictureStamp(ofFileAt: path), stamp.fingerprint == fingerprint,
      stamp.owner == PictureStamp.owner(grouping: grouping, path: path)
    else { return nil }
    return picture(size: stamp.size, unusable: [], warnings: [])
  }

  /// Hands the bytes of the file that is meant for `path` to `write`.
  package func paint(
    for path: String, as format: PictureFormat, grouping: String?, write: ([UInt8]) throws -> Void
  ) throws -> Picture {
    let (canvas, unusable, warnings) = try ScenePainter.paint(scene, covers: covers)
    // A picture with warnings gets no real fingerprint, so each run paints it again, warns again or mends it.
    let fingerprint = warnings.isEmpty ? fingerprint : "flawed"
    let owner = PictureStamp.owner(grouping: grouping, path: path)
    func stampedNotes(size: PixelSize) -> [ImageNote] {
      [PictureStamp(fingerprint: fingerprint, size: size, owner: owner).note] + notes
    }
    var size = canvas.size
    if format == .png, maxBytes == nil {
      try canvas.writePNG(notes: stampedNotes(size: size), to: write)
    } else {
      let fitted = try ByteBudget(limit: maxBytes ?? .max).encode(canvas, as: format, notes: stampedNotes)
      try write(fitted.bytes)
      size = fitted.size
    }
    return picture(size: size, unusable: unusable, warnings: warnings.withoutRepeats { $0 })
  }

  private var notes: [ImageNote] {
    [ImageNote(key: "Title", text: String(title.prefix(200))), ImageNote(key: "Description", text: altText)]
  }

  private func picture(size: PixelSize, unusable: Set<Int>, warnings: [CollageWarning]) -> Picture {
    let scale = min(Double(size.width) / Double(self.size.width), Double(size.height) / Double(self.size.height))
    let tiles = scene.places.map { book, rect in
      Picture.Tile(
        book: book.id, rect: Rect(rect).scaled(by: scale).snapped,
        isPlaceholder: book.cover == nil || unusable.contains(book.id))
    }
    let texts = scene.texts.map {
      Picture.Text(
        text: $0.text, rect: $0.ink.scaled(by: scale * scene.unit).snapped,
        size: ($0.size * scale * scene.unit * 10).rounded() / 10,
        color: $0.color)
    }
    return Picture(size: size, isShrunk: size != self.size, tiles: tiles, texts: texts, warnings: warnings)
  }
}
