import CCodecs
import Glibc

/// The bytes of an image file whose header is valid and whose size is within the limits.
package struct EncodedImage: Sendable {
  /// Room for a phone's photograph of a book.
  package static let mostPixels: Int = 64_000_000

  package let format: ImageFormat
  /// Such a JPEG takes three times as long to decode as a repacked one.
  package let isProgressive: Bool
  private let bytes: [UInt8]
  private let storedSize: PixelSize
  private let orientation: Orientation

  /// Reads only the header.
  package init(_ bytes: [UInt8]) throws(ImageError) {
    self.bytes = bytes
    format = try ImageFormat(of: bytes)
    guard format != .avif || Self.hasWholeBoxes(bytes) else { throw .truncated(.avif) }
    orientation = format == .jpeg ? Orientation(ofJPEG: bytes) : .upright
    let jpeg =
      format != .jpeg
      ? codec_report()
      : try codec_report.of(.jpeg) { codec_read_jpeg(bytes, bytes.count, 1, CODEC_WHOLE, codec_pixels(), &$0) }
    isProgressive = jpeg.is_progressive
    storedSize =
      switch format {
      case .jpeg: jpeg.size
      case .png: try codec_report.of(.png) { codec_read_png(bytes, bytes.count, codec_pixels(), &$0) }.size
      case .webp: try WebPDecoder.size(of: bytes)
      case .gif: try GIFDecoder(bytes).size
      case .avif: try codec_report.of(.avif) { codec_read_avif(bytes, bytes.count, codec_pixels(), &$0) }.size
      }
    guard storedSize.width > 0, storedSize.height > 0 else { throw .damaged(format, reason: "it has no pixels") }
    try Bitmap.check(storedSize, mostPixels: Self.mostPixels)
  }

  /// As it is shown, after any EXIF rotation.
  package var size: PixelSize { orientation.apply(to: storedSize) }

  /// Upright pixels in sRGB, with anything transparent laid on white. A JPEG's sides are divided by `reduction`, which is 1,
  /// 2, 4 or 8 and saves most of the work; other formats come whole.
  package func decode(reduction: Int = 1) throws(ImageError) -> Bitmap {
    try decode(reduction: reduction, repacking: false).bitmap
  }

  /// `repacked` is a JPEG of exactly the same pixels, in one scan and with no metadata. There is none of another format,
  /// or of a JPEG that needs its metadata to stand upright or to have the right colours.
  package func decode(reduction: Int, repacking: Bool) throws(ImageError) -> (bitmap: Bitmap, repacked: [UInt8]?) {
    if format == .jpeg {
      // Reducing a JPEG that is not progressive skips its detail as it is read.
      let repacks = repacking && orientation == .upright && (isProgressive || reduction == 1)
      return try decodeJPEG(reduction: reduction, mode: repacks ? CODEC_REPACK : CODEC_WHOLE)
    }
    let bitmap = try Bitmap(size: storedSize)
    var profile: [UInt8] = []
    switch format {
    case .webp:
      try WebPDecoder.decode(bytes, into: bitmap)
      profile = WebPDecoder.profile(of: bytes)
    case .gif: try GIFDecoder(bytes).decode(into: bitmap)
    case .avif:
      _ = try codec_report.of(.avif, profile: &profile) { codec_read_avif(bytes, bytes.count, bitmap.forCodec, &$0) }
    default:
      _ = try codec_report.of(.png, profile: &profile) { codec_read_png(bytes, bytes.count, bitmap.forCodec, &$0) }
    }
    ColorProfile.of(profile, isCMYK: false)?.convert(bitmap)
    bitmap.mapPixels(Self.onWhite)
    return (bitmap, nil)
  }

  /// A progressive JPEG at an eighth of its size, from its first scans alone. Its colours are right, and little else.
  package func sketch() throws(ImageError) -> Bitmap? {
    isProgressive ? try decodeJPEG(reduction: 8, mode: CODEC_SKETCH).0 : nil
  }

  /// The greatest reduction for an image that will be drawn at `scale` times its size.
  package static func reduction(forScale scale: Double) -> Int {
    // Reducing is a box filter. Leaving the last 1.5x to Lanczos keeps the result as sharp as Lanczos alone.
    [8, 4, 2].first { Double($0) * scale * 1.5 <= 1 } ?? 1
  }

  private func decodeJPEG(reduction: Int, mode: codec_jpeg_mode) throws(ImageError) -> (Bitmap, [UInt8]?) {
    let bitmap = try Bitmap(
      size: PixelSize(
        width: (storedSize.width + reduction - 1) / reduction, height: (storedSize.height + reduction - 1) / reduction))
    var embedded: [UInt8] = []
    var report = try codec_report.of(.jpeg, profile: &embedded) {
      codec_read_jpeg(bytes, bytes.count, Int32(reduction), mode, bitmap.forCodec, &$0)
    }
    let repacked = report.takeFile()
    let profile = ColorProfile.of(embedded, isCMYK: report.is_cmyk)
    if report.is_cmyk, report.is_adobe { bitmap.mapPixels { ~$0 } }
    profile?.convert(bitmap)
    if report.is_cmyk { bitmap.mapPixels { profile == nil ? Self.fromInvertedCMYK(~$0) : $0 | 0xFF00_0000 } }
    return (try orientation.apply(to: bitmap), repacked.isEmpty || profile != nil || report.is_cmyk ? nil : repacked)
  }

  /// An AVIF file is a row of boxes that each begin with their size, of which the first only names the format.
  private static func hasWholeBoxes(_ bytes: [UInt8]) -> Bool {
    var (start, hasPixels) = (0, false)
    while start + 8 <= bytes.count {
      let size = bytes[start..<(start + 4)].reduce(0) { $0 << 8 | Int($1) }
      hasPixels = hasPixels || bytes[(start + 4)...].starts(with: "mdat".utf8)
      // These sizes stand for all that is left, or for one that follows.
      guard size > 1 else { return true }
      start += size
    }
    return start <= bytes.count && hasPixels
  }

  private static func fromInvertedCMYK(_ inks: UInt32) -> UInt32 {
    func channel(_ shift: UInt32) -> UInt32 { ((inks &>> shift & 255) &* (inks >> 24) &+ 127) / 255 }
    return 0xFF00_0000 | channel(0) << 16 | channel(8) << 8 | channel(16)
  }

  private static func onWhite(_ pixel: UInt32) -> UInt32 {
    func channel(_ shift: UInt32) -> UInt32 { 255 &- ((~pixel &>> shift & 255) &* (pixel >> 24) &+ 127) / 255 }
    return 0xFF00_0000 | channel(16) << 16 | channel(8) << 8 | channel(0)
  }
}

extension codec_report {
  /// Runs one of the C readers and throws its failure.
  fileprivate static func of(_ format: ImageFormat, _ read: (inout Self) -> Bool) throws(ImageError) -> Self {
    var unused: [UInt8] = []
    return try of(format, profile: &unused, read)
  }

  fileprivate static func of(_ format: ImageFormat, profile: inout [UInt8], _ read: (inout Self) -> Bool)
    throws(ImageError) -> Self
  {
    var report = Self()
    let isRead = read(&report)
    profile = Array(UnsafeBufferPointer(start: report.profile, count: Int(report.profile_size)))
    free(report.profile.take())
    if isRead { return report }
    throw report.is_truncated ? .truncated(format) : .damaged(format, reason: report.reason)
  }

  fileprivate var size: PixelSize { PixelSize(width: Int(width), height: Int(height)) }

  mutating func takeFile() -> [UInt8] {
    defer { free(file.take()) }
    return Array(UnsafeBufferPointer(start: file, count: Int(file_size)))
  }

  var reason: String { withUnsafeBytes(of: message) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) } }
}
