import Imaging

/// Encodes a picture within a limit of bytes, first with fewer shades or lower JPEG quality, then at a smaller size.
struct ByteBudget {
  /// Below this many pixels on its longer side, a collage shows nothing.
  private static let smallestSide: Double = 200

  let limit: Int

  func encode(_ canvas: Bitmap, as format: PictureFormat, notes: (PixelSize) -> [ImageNote]) throws -> (
    bytes: [UInt8], size: PixelSize
  ) {
    var bytes: [UInt8] = []
    if format == .png {
      bytes = try canvas.png(notes: notes(canvas.size))
      if bytes.count <= limit { return (bytes, canvas.size) }
    }
    let smallest = min(1, Self.smallestSide / Double(max(canvas.width, canvas.height)))
    var scale = 1.0
    while true {
      // Posterizing changes the pixels, so a PNG always works on a copy.
      let bitmap = scale == 1 && format == .jpeg ? canvas : try canvas.resized(to: canvas.size.scaled(by: scale))
      bytes = try format == .png ? png(bitmap, notes(bitmap.size)) : jpeg(bitmap, notes(bitmap.size))
      if bytes.count <= limit { return (bytes, bitmap.size) }
      guard scale > smallest else { throw CollageError.tooManyBytes(limit: limit, smallest: bytes.count) }
      scale = max(smallest, scale * 0.97 * (Double(limit) / Double(bytes.count)).squareRoot())
    }
  }

  private func png(_ bitmap: Bitmap, _ notes: [ImageNote]) throws -> [UInt8] {
    try firstThatFits([6, 5]) {
      bitmap.posterize(bits: $0)
      return try bitmap.png(notes: notes)
    }
  }

  private func jpeg(_ bitmap: Bitmap, _ notes: [ImageNote]) throws -> [UInt8] {
    try firstThatFits([90, 84, 76, 66, 54, 42]) { try bitmap.jpeg(quality: $0, isTight: limit < .max, notes: notes) }
  }

  /// The last attempt if none fits.
  private func firstThatFits(_ settings: [Int], _ encode: (Int) throws -> [UInt8]) rethrows -> [UInt8] {
    var bytes: [UInt8] = []
    for setting in settings {
      bytes = try encode(setting)
      if bytes.count <= limit { break }
    }
    return bytes
  }
}
