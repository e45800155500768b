import CCodecs

/// The bytes of an image file whose header is valid and whose size is within the limits.
///
/// Making one reads only the header, so a caller can look at the size before it pays for the pixels:
///
///     let image = try EncodedImage(bytes)         // a JPEG of 1000x1500
///     let small = try image.decode(reduction: 4)  // a bitmap of 250x375
package struct EncodedImage: Sendable {
  /// The result of decoding.
  package struct Decoded {
    package let bitmap: Bitmap
    /// A JPEG of exactly the same pixels, in one scan and with no metadata, if that was asked for. There is none for
    /// another format, or for a JPEG that needs its metadata to stand upright or to have the right colours.
    package let repacked: [UInt8]?
  }

  /// Room for a phone's photograph of a book.
  package static let mostPixels: Int = 64_000_000
  /// A JPEG's sides can be divided by at most this while it is decoded.
  static let greatestReduction: Int = 8

  package let format: ImageFormat
  /// A progressive JPEG takes three times as long to decode as a repacked one.
  package let isProgressive: Bool
  private let bytes: [UInt8]
  /// The size before any EXIF rotation.
  private let storedSize: PixelSize
  private let orientation: Orientation

  /// Reads only the header.
  package init(_ bytes: [UInt8]) throws(ImageError) {
    self.bytes = bytes
    format = try ImageFormat(of: bytes)
    orientation = format == .jpeg ? Orientation(ofJPEG: bytes) : .upright

    let noPixels = codec_pixels()
    var isProgressive = false
    switch format {
    case .jpeg:
      let header = try codec_report.reading(.jpeg) {
        codec_read_jpeg(bytes, bytes.count, 1, CODEC_WHOLE, noPixels, &$0)
      }
      storedSize = header.size
      isProgressive = header.is_progressive
    case .png:
      let header = try codec_report.reading(.png) { codec_read_png(bytes, bytes.count, noPixels, &$0) }
      storedSize = header.size
    case .webp:
      storedSize = try WebPDecoder.size(of: bytes)
    case .gif:
      storedSize = try GIFDecoder(bytes).size
    case .avif:
      guard Self.isCompleteAVIF(bytes) else { throw .truncated(.avif) }
      let header = try codec_report.reading(.avif) { codec_read_avif(bytes, bytes.count, noPixels, &$0) }
      storedSize = header.size
    }
    self.isProgressive = isProgressive

    guard storedSize.width > 0, storedSize.height > 0 else { throw .damaged(format, reason: "it has no pixels") }
    try Bitmap.check(storedSize, mostPixels: Self.mostPixels)
  }

  /// The size as it is shown, after any EXIF rotation.
  package var size: PixelSize { orientation.apply(to: storedSize) }

  /// Upright pixels in sRGB, with anything transparent laid on white. A JPEG's sides are divided by `reduction`, which
  /// is 1, 2, 4 or 8 and saves most of the work. Other formats come at their full size.
  package func decode(reduction: Int = 1) throws(ImageError) -> Bitmap {
    try decode(reduction: reduction, repacking: false).bitmap
  }

  /// Decodes the pixels, and with `repacking` also makes a repacked copy of a JPEG if it can.
  package func decode(reduction: Int, repacking: Bool) throws(ImageError) -> Decoded {
    switch format {
    case .jpeg:
      // Reducing a JPEG that is not progressive skips its detail as it is read, so no exact copy can be made.
      let readsAllDetail = isProgressive || reduction == 1
      let repacks = repacking && orientation == .upright && readsAllDetail
      let mode = repacks ? CODEC_REPACK : CODEC_WHOLE
      return try decodeJPEG(reduction: reduction, mode: mode)
    case .png:
      let bitmap = try Bitmap(size: storedSize)
      var profile: [UInt8] = []
      try codec_report.reading(.png, profile: &profile) { codec_read_png(bytes, bytes.count, bitmap.forCodec, &$0) }
      return Self.inOpaqueSRGB(bitmap, profile: profile)
    case .webp:
      let bitmap = try Bitmap(size: storedSize)
      try WebPDecoder.decode(bytes, into: bitmap)
      return Self.inOpaqueSRGB(bitmap, profile: WebPDecoder.profile(of: bytes))
    case .gif:
      let bitmap = try Bitmap(size: storedSize)
      try GIFDecoder(bytes).decode(into: bitmap)
      return Self.inOpaqueSRGB(bitmap, profile: [])
    case .avif:
      let bitmap = try Bitmap(size: storedSize)
      var profile: [UInt8] = []
      try codec_report.reading(.avif, profile: &profile) { codec_read_avif(bytes, bytes.count, bitmap.forCodec, &$0) }
      return Self.inOpaqueSRGB(bitmap, profile: profile)
    }
  }

  /// A progressive JPEG at an eighth of its size, from its first scans alone. It has the right colours but no detail.
  /// Nil for any other image.
  package func sketch() throws(ImageError) -> Bitmap? {
    guard isProgressive else { return nil }
    return try decodeJPEG(reduction: Self.greatestReduction, mode: CODEC_SKETCH).bitmap
  }

  /// The greatest reduction for an image that will be drawn at `scale` times its size.
  package static func reduction(forScale scale: Double) -> Int {
    // Reducing is a box filter. Leaving the last 1.5x to Lanczos keeps the result as sharp as Lanczos alone.
    let leftToLanczos = 1.5
    for reduction in [8, 4, 2] where Double(reduction) * scale * leftToLanczos <= 1 {
      return reduction
    }
    return 1
  }

  /// Converts the bitmap in place from its embedded profile, and lays anything transparent on white.
  private static func inOpaqueSRGB(_ bitmap: Bitmap, profile: [UInt8]) -> Decoded {
    ColorProfile.of(profile, isCMYK: false)?.convert(bitmap)
    bitmap.mapPixels(Pixel.onWhite)
    return Decoded(bitmap: bitmap, repacked: nil)
  }

  private func decodeJPEG(reduction: Int, mode: codec_jpeg_mode) throws(ImageError) -> Decoded {
    func reduced(_ side: Int) -> Int { (side + reduction - 1) / reduction }

    let bitmap = try Bitmap(size: PixelSize(width: reduced(storedSize.width), height: reduced(storedSize.height)))
    var embeddedProfile: [UInt8] = []
    var report = try codec_report.reading(.jpeg, profile: &embeddedProfile) { report in
      codec_read_jpeg(bytes, bytes.count, Int32(reduction), mode, bitmap.forCodec, &report)
    }
    let repacked = report.takeFile()

    let profile = ColorProfile.of(embeddedProfile, isCMYK: report.is_cmyk)
    if report.is_cmyk {
      Self.convertCMYK(bitmap, profile: profile, isInverted: report.is_adobe)
    } else {
      profile?.convert(bitmap)
    }

    let upright = try orientation.apply(to: bitmap)
    let needsMetadata = profile != nil || report.is_cmyk
    if repacked.isEmpty || needsMetadata { return Decoded(bitmap: upright, repacked: nil) }
    return Decoded(bitmap: upright, repacked: repacked)
  }

  /// Converts inks to sRGB in place. Adobe's programs store the inks inverted, with 255 for none.
  private static func convertCMYK(_ bitmap: Bitmap, profile: ColorProfile?, isInverted: Bool) {
    if isInverted {
      bitmap.mapPixels { ~$0 }
    }
    if let profile {
      profile.convert(bitmap)
      bitmap.mapPixels { $0 | Pixel.fullAlpha }
    } else {
      bitmap.mapPixels { Pixel.fromInvertedCMYK(~$0) }
    }
  }

  /// Whether the file has its pixels and does not end in the middle of a box.
  ///
  /// An AVIF file is a sequence of boxes, each of which begins with four bytes of size and four of type. The first box
  /// only names the format, and the one of type `mdat` holds the pixels.
  private static func isCompleteAVIF(_ bytes: [UInt8]) -> Bool {
    let boxHeaderLength = 8
    var start = 0
    var hasPixels = false
    while start + boxHeaderLength <= bytes.count {
      let size = bytes[start..<(start + 4)].bigEndianNumber
      if bytes[(start + 4)...].starts(with: "mdat".utf8) {
        hasPixels = true
      }
      // The size 0 stands for the rest of the file, and 1 for a longer size that follows the type.
      guard size > 1 else { return true }
      start += size
    }
    return start <= bytes.count && hasPixels
  }
}
