/// How stored pixels must be turned to stand upright: one of EXIF's eight orientations. The raw value is EXIF's code.
///
/// A camera stores pixels as its sensor lay, and notes in the JPEG how it was held. A photograph that is stored as
/// 4000x3000 with the code 6 has to be turned a quarter clockwise, and is shown as 3000x4000.
///
/// The code lies in the JPEG's EXIF segment, which holds a small TIFF file, which in turn has a directory of tags.
enum Orientation: Int {
  case upright = 1
  case mirrorLeftRight
  case halfTurn
  case mirrorTopBottom
  /// Mirrors in the diagonal that starts at the top left.
  case transpose
  case quarterTurnClockwise
  /// Mirrors in the diagonal that starts at the top right.
  case transverse
  case quarterTurnAnticlockwise

  /// Upright when the file has no code, or an invalid one.
  init(ofJPEG bytes: [UInt8]) {
    guard let tiff = Self.exifContent(ofJPEG: bytes), let code = Self.code(inTIFF: tiff) else {
      self = .upright
      return
    }
    self = Orientation(rawValue: code) ?? .upright
  }

  /// The size at which an image of this stored size is shown.
  func apply(to size: PixelSize) -> PixelSize {
    guard swapsAxes else { return size }
    return PixelSize(width: size.height, height: size.width)
  }

  /// An upright copy of the bitmap, or the bitmap itself if it is upright already.
  func apply(to stored: Bitmap) throws(ImageError) -> Bitmap {
    guard self != .upright else { return stored }

    let shown = try Bitmap(size: apply(to: stored.size))
    for y in 0..<shown.height {
      for x in 0..<shown.width {
        var column = x
        var row = y
        if swapsAxes {
          swap(&column, &row)
        }
        if reversesColumns {
          column = stored.width - 1 - column
        }
        if reversesRows {
          row = stored.height - 1 - row
        }
        shown.row(y)[x] = stored.row(row)[column]
      }
    }
    return shown
  }

  /// Whether stored rows are shown as columns.
  private var swapsAxes: Bool {
    switch self {
    case .transpose, .quarterTurnClockwise, .transverse, .quarterTurnAnticlockwise: true
    case .upright, .mirrorLeftRight, .halfTurn, .mirrorTopBottom: false
    }
  }

  /// Whether the last stored column is shown first.
  private var reversesColumns: Bool {
    switch self {
    case .mirrorLeftRight, .halfTurn, .transverse, .quarterTurnAnticlockwise: true
    case .upright, .mirrorTopBottom, .transpose, .quarterTurnClockwise: false
    }
  }

  /// Whether the last stored row is shown first.
  private var reversesRows: Bool {
    switch self {
    case .halfTurn, .mirrorTopBottom, .quarterTurnClockwise, .transverse: true
    case .upright, .mirrorLeftRight, .transpose, .quarterTurnAnticlockwise: false
    }
  }

  /// The TIFF file within the JPEG's EXIF segment.
  ///
  /// After the two bytes of its signature, a JPEG is a sequence of segments. Each has the byte 0xFF, a marker, two
  /// bytes of length that count themselves, and a body.
  private static func exifContent(ofJPEG bytes: [UInt8]) -> ArraySlice<UInt8>? {
    let markerPrefix: UInt8 = 0xFF
    let exifMarker: UInt8 = 0xE1
    let startOfPixelsMarker: UInt8 = 0xDA
    let exifHeaderLength = "Exif\0\0".utf8.count

    var offset = 2
    while offset + 4 <= bytes.count, bytes[offset] == markerPrefix {
      let marker = bytes[offset + 1]
      if marker == startOfPixelsMarker { return nil }
      if marker == markerPrefix {
        // The prefix may be repeated as padding.
        offset += 1
        continue
      }

      let afterMarker = bytes[(offset + 2)...]
      let length = afterMarker.prefix(2).bigEndianNumber
      let body = afterMarker.prefix(length).dropFirst(2)
      if marker == exifMarker, body.starts(with: "Exif\0".utf8) { return body.dropFirst(exifHeaderLength) }
      offset += 2 + length
    }
    return nil
  }

  /// The value of the orientation tag.
  ///
  /// A TIFF file starts with "II" or "MM" for its byte order, and has the offset of its directory at byte 4. The
  /// directory has two bytes that count its entries, and then the entries, each of which starts with its tag.
  private static func code(inTIFF tiff: ArraySlice<UInt8>) -> Int? {
    let orientationTag = 0x112
    let entryLength = 12
    let valueOffset = 8
    let isLittleEndian = tiff.first == UInt8(ascii: "I")

    func number(at offset: Int, length: Int) -> Int? {
      let field = tiff.dropFirst(offset).prefix(length)
      guard field.count == length else { return nil }
      return isLittleEndian ? field.littleEndianNumber : field.bigEndianNumber
    }

    guard let directory = number(at: 4, length: 4) else { return nil }
    guard let entryCount = number(at: directory, length: 2) else { return nil }
    for index in 0..<entryCount {
      let entry = directory + 2 + index * entryLength
      if number(at: entry, length: 2) == orientationTag { return number(at: entry + valueOffset, length: 2) }
    }
    return nil
  }
}
