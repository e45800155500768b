import Imaging

/// Encodes a picture within a limit of bytes, first with fewer shades or lower JPEG quality, then at a smaller size.
struct ByteBudget {
  /// Below this many pixels on its longer side, a collage shows nothing.
  private static let smallestSide: Double = 200
  /// The bits a channel to try for a PNG, best first.
  private static let pngDepths: [Int] = [6, 5]
  private static let jpegQualities: [Int] = [90, 84, 76, 66, 54, 42]
  private static let lightQuality: Int = 70

  private let limit: Int
  private let dotsPerInch: (PixelSize) -> Int?
  private var isLimited: Bool { limit < .max }

  /// With no limit, the first encoding is the result. `dotsPerInch` says how a picture of some size is to be printed.
  init(limit: Int?, dotsPerInch: @escaping (PixelSize) -> Int?) {
    self.limit = limit ?? .max
    self.dotsPerInch = dotsPerInch
  }

  /// `notes` gives the file's metadata, which depends on the size that the picture ends up with.
  func encode(_ canvas: Bitmap, as format: PictureFormat, notes: (PixelSize) -> [ImageNote]) throws -> (
    bytes: [UInt8], size: PixelSize
  ) {
    if format == .png {
      let lossless = try canvas.png(notes: notes(canvas.size), dotsPerInch: dotsPerInch(canvas.size))
      if lossless.count <= limit { return (lossless, canvas.size) }
    }

    let longerSide = Double(max(canvas.width, canvas.height))
    let smallestScale = min(1, Self.smallestSide / longerSide)
    var scale = 1.0
    while true {
      // Posterizing changes the pixels, so a PNG always works on a copy.
      var bitmap = canvas
      if scale != 1 || format == .png {
        bitmap = try canvas.resized(to: canvas.size.scaled(by: scale))
      }
      let bytes =
        switch format {
        case .png: try png(bitmap, notes(bitmap.size))
        case .jpeg: try jpeg(bitmap, notes(bitmap.size))
        case .lightJPEG: try bitmap.jpeg(quality: Self.lightQuality, optimizesSize: true, notes: notes(bitmap.size))
        case .webP: try bitmap.webP(quality: Self.lightQuality, note: notes(bitmap.size).first)
        }
      if bytes.count <= limit { return (bytes, bitmap.size) }
      guard scale > smallestScale else { throw CollageError.tooManyBytes(limit: limit, smallest: bytes.count) }

      // The bytes go roughly with the area, and so with the square of the scale.
      let shrinkage = (Double(limit) / Double(bytes.count)).squareRoot()
      scale = max(smallestScale, scale * 0.97 * shrinkage)
    }
  }

  private func png(_ bitmap: Bitmap, _ notes: [ImageNote]) throws -> [UInt8] {
    try firstThatFits(Self.pngDepths) { bits in
      bitmap.posterize(bits: bits)
      return try bitmap.png(notes: notes, dotsPerInch: dotsPerInch(bitmap.size))
    }
  }

  private func jpeg(_ bitmap: Bitmap, _ notes: [ImageNote]) throws -> [UInt8] {
    try firstThatFits(Self.jpegQualities) { quality in
      try bitmap.jpeg(quality: quality, optimizesSize: isLimited, notes: notes, dotsPerInch: dotsPerInch(bitmap.size))
    }
  }

  /// Encodes with each setting in turn. Returns the last attempt if none fits.
  private func firstThatFits(_ settings: [Int], _ encode: (Int) throws -> [UInt8]) rethrows -> [UInt8] {
    var bytes: [UInt8] = []
    for setting in settings {
      bytes = try encode(setting)
      if bytes.count <= limit { break }
    }
    return bytes
  }
}
