/// The format and size of an image that passed `CoverCheck`.
package struct CoverFacts: Hashable, Sendable {
  /// By content, without the dot: jpg, png, webp, avif or gif.
  package let fileExtension: String
  /// As shown, after any EXIF rotation.
  package let width: Int
  package let height: Int
  /// A copy for a `CoverCache`, if the cache asked for one and it is quicker to decode than the file.
  let repacked: [UInt8]?
}

/// Why a valid image is no use as a cover. The descriptions follow a file's name and a colon.
package enum CoverProblem: Error, Hashable, CustomStringConvertible {
  case blank(PixelSize)
  case strip(PixelSize)
  case placeholder

  package var description: String {
    switch self {
    case .blank(let size): "it is a blank image (\(size))"
    case .strip(let size): "it is a thin strip (\(size)), not a cover"
    case .placeholder: "it is a \"no photo\" placeholder, not a cover"
    }
  }
}

/// Distinguishes real covers from the blank and "no image" pictures that sites send in their place.
///
/// A real cover has colour, or dark lettering, or something near an edge. So a white cover with one thin black line
/// passes, while a grey circle in the middle of a pale ground is a placeholder, and plain white is a blank.
package enum CoverCheck {
  /// No cover file is larger than this.
  package static let mostBytes: Int = 64 << 20

  /// An image whose width over its height is outside this range is a strip.
  private static let coverAspects: ClosedRange<Double> = 0.1...10
  /// A pale image is judged at this size, which is large enough that thin black lettering on white stays dark.
  private static let sampleBox: PixelSize = PixelSize(width: 160, height: 240)
  /// Two pixels whose luma differs by less than this look alike.
  private static let visibleLumaDifference: Double = 0.04
  /// A plain ground that is lighter than this is white.
  private static let whiteLuma: Double = 0.94

  /// Decodes the whole image at a small scale. Throws an `ImageError` or a `CoverProblem` that says why it is no cover.
  /// With `mayBePlaceholder`, it also looks for the placeholders of Google Books.
  package static func inspect(
    _ bytes: [UInt8], mayBePlaceholder: Bool = false, for cache: CoverCache? = nil
  ) throws -> CoverFacts {
    let image = try open(bytes)
    if mayBePlaceholder, try isGooglesPlaceholder(image) { throw CoverProblem.placeholder }

    let wantsRepacked = cache?.wantsRepacked(image) ?? false
    let decoded = try decode(image, reduction: EncodedImage.greatestReduction, repacking: wantsRepacked)
    return CoverFacts(
      fileExtension: image.format.fileExtension, width: image.size.width, height: image.size.height,
      repacked: decoded.repacked)
  }

  /// Reads the header, and throws if the image is one pixel wide or high, or a thin strip.
  static func open(_ bytes: [UInt8]) throws -> EncodedImage {
    let image = try EncodedImage(bytes)
    guard min(image.size.width, image.size.height) > 1 else { throw CoverProblem.blank(image.size) }
    guard coverAspects.contains(image.size.aspect) else { throw CoverProblem.strip(image.size) }
    return image
  }

  /// The pixels of an image, unless it is a blank or a placeholder.
  static func decode(_ image: EncodedImage, reduction: Int, repacking: Bool) throws -> EncodedImage.Decoded {
    let decoded = try image.decode(reduction: reduction, repacking: repacking)
    if seemsPale(decoded.bitmap) {
      // The verdict must not depend on the scale, so a doubtful image is judged at a size of its own.
      try refuseBlankOrPlaceholder(image)
    }
    return decoded
  }

  /// A quick, small decoding of a progressive JPEG. Nil for any other image, or if it may be a blank or a placeholder.
  static func sketch(of image: EncodedImage) throws -> Bitmap? {
    guard let sketch = try image.sketch(), !seemsPale(sketch) else { return nil }
    return sketch
  }

  /// A pixel that differs from the ground, which is the image's background colour.
  private struct Mark {
    /// The distances from the middle of the image, as shares of its width and its height. An edge is at 0.5.
    let across: Double
    let down: Double

    /// Whether it may be part of a thin frame around the image, which covers and placeholders both have.
    var isOnFrame: Bool { max(across, down) >= 0.46 }

    /// Whether it lies where a placeholder has its icon or its words.
    var isCentral: Bool { across < 0.43 && down < 0.35 }
  }

  /// A blank is plain white. A placeholder is a faint mark in the middle of a pale, plain ground.
  private static func refuseBlankOrPlaceholder(_ image: EncodedImage) throws {
    guard let sample = try paleSample(of: image) else { return }

    // The ground is read near a corner, just inside any frame.
    let groundLuma = sample[sample.width / 20, sample.height / 20].luma
    let marks = marks(in: sample, groundLuma: groundLuma).filter { !$0.isOnFrame }
    if marks.isEmpty {
      if groundLuma > whiteLuma { throw CoverProblem.blank(image.size) }
    } else if marks.allSatisfy(\.isCentral) {
      throw CoverProblem.placeholder
    }
  }

  /// The image at no more than the size of `sampleBox`, if every pixel of that is pale.
  private static func paleSample(of image: EncodedImage) throws -> Bitmap? {
    let sampleSize = image.size.fitted(in: sampleBox)
    let scale = Double(sampleSize.width) / Double(image.size.width)
    var sample = try image.decode(reduction: EncodedImage.reduction(forScale: scale))
    guard seemsPale(sample) else { return nil }

    if scale < 1 {
      sample = try sample.resized(to: sampleSize)
    }
    guard isPale(sample, step: 1) else { return nil }
    return sample
  }

  private static func marks(in sample: Bitmap, groundLuma: Double) -> [Mark] {
    var marks: [Mark] = []
    for y in 0..<sample.height {
      for x in 0..<sample.width where abs(sample[x, y].luma - groundLuma) > visibleLumaDifference {
        let across = abs(Double(x) / Double(sample.width) - 0.5)
        let down = abs(Double(y) / Double(sample.height) - 0.5)
        marks.append(Mark(across: across, down: down))
      }
    }
    return marks
  }

  /// Google Books sends two grey pictures: "image not available", which is nearly all white and has one shape at every
  /// size, and a plain one.
  private static func isGooglesPlaceholder(_ image: EncodedImage) throws -> Bool {
    let colors = try image.decode(reduction: 4).resized(to: PixelSize(width: 24, height: 32)).colors
    let isGrey = colors.allSatisfy { $0.chroma < 0.08 }
    guard isGrey else { return false }

    let lumas = colors.map(\.luma)
    let hasShapeOfNotice = (0.75...0.775).contains(image.size.aspect)
    let whiteCount = lumas.count { $0 > 0.85 }
    let isMostlyWhite = 10 * whiteCount > 8 * lumas.count
    if hasShapeOfNotice, isMostlyWhite { return true }

    let lightest = lumas.max() ?? 0
    let darkest = lumas.min() ?? 0
    return lightest - darkest < visibleLumaDifference
  }

  /// A quick test of a grid of pixels that is at most sixteen wide.
  private static func seemsPale(_ bitmap: Bitmap) -> Bool {
    isPale(bitmap, step: 1 + bitmap.width / 16)
  }

  /// Whether the pixels at every `step` across and down are all light and nearly grey.
  private static func isPale(_ bitmap: Bitmap, step: Int) -> Bool {
    for y in stride(from: 0, to: bitmap.height, by: step) {
      for x in stride(from: 0, to: bitmap.width, by: step) {
        let color = bitmap[x, y]
        guard color.luma > 0.55, color.chroma < 0.17 else { return false }
      }
    }
    return true
  }
}
