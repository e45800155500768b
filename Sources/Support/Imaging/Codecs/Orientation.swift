/// How stored pixels must be turned to stand upright: one of EXIF's eight orientations.
struct Orientation: Equatable {
  static let upright: Orientation = Orientation(code: 1)

  private let code: Int

  private init(code: Int) { self.code = code }

  /// Upright when the file does not say, or says nonsense.
  init(ofJPEG bytes: [UInt8]) {
    let code = Self.exifSegment(of: bytes).flatMap(Self.code(inTIFF:)) ?? 1
    self.init(code: (1...8).contains(code) ? code : 1)
  }

  func apply(to size: PixelSize) -> PixelSize {
    swapsAxes ? PixelSize(width: size.height, height: size.width) : size
  }

  func apply(to stored: Bitmap) throws(ImageError) -> Bitmap {
    guard self != .upright else { return stored }
    let shown = try Bitmap(size: apply(to: stored.size))
    let (flipsColumns, flipsRows) = ([2, 3, 7, 8].contains(code), [3, 4, 6, 7].contains(code))
    for y in 0..<shown.height {
      for x in 0..<shown.width {
        let (column, row) = swapsAxes ? (y, x) : (x, y)
        let source = stored.row(flipsRows ? stored.height - 1 - row : row)
        shown.row(y)[x] = source[flipsColumns ? stored.width - 1 - column : column]
      }
    }
    return shown
  }

  private var swapsAxes: Bool { code >= 5 }

  private static func exifSegment(of bytes: [UInt8]) -> ArraySlice<UInt8>? {
    let (exifMarker, scanMarker): (UInt8, UInt8) = (0xE1, 0xDA)
    var offset = 2
    while offset + 4 <= bytes.count, bytes[offset] == 0xFF, bytes[offset + 1] != scanMarker {
      guard bytes[offset + 1] != 0xFF else {
        offset += 1
        continue
      }
      let length = Int(bytes[offset + 2]) << 8 | Int(bytes[offset + 3])
      let body = bytes[(offset + 2)...].prefix(length).dropFirst(2)
      if bytes[offset + 1] == exifMarker, body.starts(with: "Exif\0".utf8) { return body.dropFirst(6) }
      offset += 2 + length
    }
    return nil
  }

  private static func code(inTIFF tiff: ArraySlice<UInt8>) -> Int? {
    func number(at offset: Int, length: Int) -> Int? {
      let field = tiff.dropFirst(offset).prefix(length)
      guard field.count == length else { return nil }
      return (tiff.first == UInt8(ascii: "I") ? field.reversed() : Array(field)).reduce(0) { $0 << 8 | Int($1) }
    }
    let orientationTag = 0x112
    guard let directory = number(at: 4, length: 4), let count = number(at: directory, length: 2) else { return nil }
    let entries = (0..<count).lazy.map { directory + 2 + $0 * 12 }
    return entries.first { number(at: $0, length: 2) == orientationTag }.flatMap { number(at: $0 + 8, length: 2) }
  }
}
