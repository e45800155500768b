import Books
import Imaging
import Platform

extension Artwork {
  /// Writes the file atomically, unless it already holds this picture.
  package func write(to path: String, as format: PictureFormat) throws -> (picture: Picture, isChanged: Bool) {
    if let picture = picture(existingAt: path, grouping: nil) { return (picture, false) }

    let file = try AtomicFile(path: path)
    let picture = try paint(for: path, as: format, grouping: nil) { try file.write($0) }
    let isChanged = try file.commit()
    return (picture, isChanged)
  }

  /// Describes the file at `path` without painting anything. Nil unless it is a whole copy of this picture.
  /// `grouping`, such as "tag", is given for a picture that is one of a folder's.
  package func picture(existingAt path: String, grouping: String?) -> Picture? {
    guard let stamp = PictureStamp(ofFileAt: path), stamp.fingerprint == (try? fingerprint) else { return nil }
    guard stamp.owner == PictureStamp.owner(grouping: grouping, path: path) else { return nil }
    return picture(size: stamp.size, booksWithUnusableCovers: [], warnings: [])
  }

  /// Paints the picture, and hands the bytes of the file that is meant for `path` to `write`.
  package func paint(
    for path: String, as format: PictureFormat, grouping: String?, write: ([UInt8]) throws -> Void
  ) throws -> Picture {
    let painting = try ScenePainter.paint(scene, covers: covers)

    // A picture with warnings gets no real fingerprint, so each run paints it again, and warns again or mends it.
    var stampedFingerprint = "flawed"
    if painting.warnings.isEmpty {
      stampedFingerprint = try fingerprint
    }
    let owner = PictureStamp.owner(grouping: grouping, path: path)
    func stampedNotes(size: PixelSize) -> [ImageNote] {
      [PictureStamp(fingerprint: stampedFingerprint, size: size, owner: owner).note] + notes
    }

    var size = painting.canvas.size
    if format == .png, maxBytes == nil {
      try painting.canvas.writePNG(notes: stampedNotes(size: size), dotsPerInch: dotsPerInch(at: size), to: write)
    } else {
      let budget = ByteBudget(limit: maxBytes, dotsPerInch: dotsPerInch)
      let encoded = try budget.encode(painting.canvas, as: format, notes: stampedNotes)
      try write(encoded.bytes)
      size = encoded.size
    }

    let warnings = painting.warnings.withoutRepeats { $0 }
    return picture(size: size, booksWithUnusableCovers: painting.booksWithUnusableCovers, warnings: warnings)
  }

  /// Nil unless the picture is for a size of paper. One that had to shrink still fills its page.
  private func dotsPerInch(at actualSize: PixelSize) -> Int? {
    guard size == CollageOptions.a4 || size == CollageOptions.letter else { return nil }
    let scale = Double(actualSize.width) / Double(size.width)
    return Int((Double(CollageOptions.dotsPerInchOfPaper) * scale).rounded(.up))
  }

  private var notes: [ImageNote] {
    [ImageNote(key: "Title", text: String(title.prefix(200))), ImageNote(key: "Description", text: altText)]
  }

  /// Describes a file of the given size, which is smaller than the scene if it had to fit a limit of bytes.
  private func picture(size: PixelSize, booksWithUnusableCovers: Set<Int>, warnings: [CollageWarning]) -> Picture {
    let scale = min(Double(size.width) / Double(self.size.width), Double(size.height) / Double(self.size.height))

    let tiles = scene.places.map { place in
      let book = place.book
      let rect = Rect(place.rect).scaled(by: scale).snapped
      let isPlaceholder = !book.hasRealCover || booksWithUnusableCovers.contains(book.id)
      return Picture.Tile(book: book.id, rect: rect, isPlaceholder: isPlaceholder)
    }
    let texts = scene.texts.map { lettering in
      let rect = lettering.ink.scaled(by: scale * scene.unit).snapped
      let pixels = lettering.size * scale * scene.unit
      let roundedToTenths = (pixels * 10).rounded() / 10
      return Picture.Text(text: lettering.text, rect: rect, size: roundedToTenths, color: lettering.color)
    }
    return Picture(size: size, isShrunk: size != self.size, tiles: tiles, texts: texts, warnings: warnings)
  }
}
