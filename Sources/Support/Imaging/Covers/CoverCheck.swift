/// The format and size of an image that passed `CoverCheck`.
package struct CoverFacts: Hashable, Sendable {
  /// By content, without the dot: jpg, png, webp, avif or gif.
  package let fileExtension: String
  /// As shown, after any EXIF rotation.
  package let width: Int
  package let height: Int
  /// For a `CoverCache`, if it was asked for and is quicker to decode than the file.
  let repacked: [UInt8]?
}

/// Why a sound image is no use as a cover. The descriptions follow a file's name and a colon.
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

/// Tells real covers from the blank and "no image" pictures that sites send in their place.
package enum CoverCheck {
  /// No cover file is larger than this.
  package static let mostBytes: Int = 64 << 20

  /// Decodes the whole image at a small scale. Throws an `ImageError` or a `CoverProblem` that says why it is no cover.
  package static func inspect(_ bytes: [UInt8], mayBePlaceholder: Bool = false, for cache: CoverCache? = nil) throws
    -> CoverFacts
  {
    let image = try open(bytes)
    if mayBePlaceholder, try isGooglesPlaceholder(image) { throw CoverProblem.placeholder }
    let repacked = try decode(image, reduction: 8, repacking: cache?.wantsRepacked(image) ?? false).repacked
    return CoverFacts(
      fileExtension: image.format.fileExtension, width: image.size.width, height: image.size.height, repacked: repacked)
  }

  /// Makes the checks that need only the header.
  static func open(_ bytes: [UInt8]) throws -> EncodedImage {
    let image = try EncodedImage(bytes)
    guard min(image.size.width, image.size.height) > 1 else { throw CoverProblem.blank(image.size) }
    guard (0.1...10).contains(image.size.aspect) else { throw CoverProblem.strip(image.size) }
    return image
  }

  /// The pixels of an image, unless it is a blank or a placeholder.
  static func decode(_ image: EncodedImage, reduction: Int, repacking: Bool) throws -> (
    bitmap: Bitmap, repacked: [UInt8]?
  ) {
    let decoded = try image.decode(reduction: reduction, repacking: repacking)
    // The verdict must not depend on the scale, so a doubtful image is judged at a size of its own.
    if isPale(decoded.bitmap, step: 1 + decoded.bitmap.width / 16) { try checkLook(of: image) }
    return decoded
  }

  /// Nil for an image that has none, or that may be a blank or a placeholder.
  static func sketch(of image: EncodedImage) throws -> Bitmap? {
    try image.sketch().flatMap { isPale($0, step: 1 + $0.width / 16) ? nil : $0 }
  }

  /// Large enough that thin black lettering on white stays dark.
  private static let sampleBox: PixelSize = PixelSize(width: 160, height: 240)

  /// A blank is plain white. A placeholder is a faint mark in the middle of a pale, plain ground: a real cover has
  /// colour, or dark lettering, or something near an edge.
  private static func checkLook(of image: EncodedImage) throws {
    let sampleSize = image.size.fitted(in: sampleBox)
    let scale = Double(sampleSize.width) / Double(image.size.width)
    let decoded = try image.decode(reduction: EncodedImage.reduction(forScale: scale))
    guard isPale(decoded, step: 1 + decoded.width / 16) else { return }
    let sample = scale < 1 ? try decoded.resized(to: sampleSize) : decoded
    guard isPale(sample, step: 1) else { return }
    let ground = sample[sample.width / 20, sample.height / 20].luma
    let marks = sample.colors.enumerated().filter { abs($0.element.luma - ground) > 0.04 }.map { index, _ in
      (x: Double(index % sample.width) / Double(sample.width), y: Double(index / sample.width) / Double(sample.height))
    }
    // A thin frame around the image says nothing either way.
    let inner = marks.filter { max(abs($0.x - 0.5), abs($0.y - 0.5)) < 0.46 }
    if inner.isEmpty {
      if ground > 0.94 { throw CoverProblem.blank(image.size) }
    } else if inner.allSatisfy({ abs($0.x - 0.5) < 0.43 && abs($0.y - 0.5) < 0.35 }) {
      throw CoverProblem.placeholder
    }
  }

  /// "Image not available" is nearly all white and has one shape at every size. A plain grey picture is sent too.
  private static func isGooglesPlaceholder(_ image: EncodedImage) throws -> Bool {
    let colors = try image.decode(reduction: 4).resized(to: PixelSize(width: 24, height: 32)).colors
    let (lumas, isGrey) = (colors.map(\.luma), colors.allSatisfy { $0.chroma < 0.08 })
    let hasItsShape = (0.75...0.775).contains(image.size.aspect) && 10 * lumas.count { $0 > 0.85 } > 8 * lumas.count
    return isGrey && (hasItsShape || (lumas.max() ?? 0) - (lumas.min() ?? 0) < 0.04)
  }

  private static func isPale(_ bitmap: Bitmap, step: Int) -> Bool {
    stride(from: 0, to: bitmap.height, by: step).allSatisfy { y in
      stride(from: 0, to: bitmap.width, by: step).allSatisfy {
        bitmap[$0, y].luma > 0.55 && bitmap[$0, y].chroma < 0.17
      }
    }
  }
}
