import CCodecs

/// Reads the first frame of a GIF with giflib.
///
/// A GIF declares the size of a "screen", and then has a sequence of records. An extension record may name one colour
/// as transparent. An image record is a frame: a rectangle on the screen, whose pixels are indexes into a palette.
///
///     let decoder = try GIFDecoder(bytes)  // reads up to the first frame's pixels
///     let bitmap = try Bitmap(size: decoder.size)
///     try decoder.decode(into: bitmap)
final class GIFDecoder {
  /// The bytes that giflib has yet to read through its callback.
  private final class Input {
    private var unread: ArraySlice<UInt8>
    /// Whether giflib asked for more bytes than the file has.
    private var isExhausted: Bool = false

    init(_ bytes: [UInt8]) { unread = bytes[...] }

    /// Returns how many bytes it copied.
    func read(into buffer: UnsafeMutablePointer<UInt8>, count: Int) -> Int {
      let target = UnsafeMutableBufferPointer(start: buffer, count: count)
      let copied = target.update(fromContentsOf: unread.prefix(count))
      unread = unread.dropFirst(copied)
      if copied < count {
        isExhausted = true
      }
      return copied
    }

    /// The error for one of giflib's codes.
    func failure(code: Int32) -> ImageError {
      if isExhausted { return .truncated(.gif) }
      guard let message = GifErrorString(code) else { return .damaged(.gif, reason: "no image") }
      return .damaged(.gif, reason: String(cString: message))
    }
  }

  private let input: Input
  private let file: UnsafeMutablePointer<GifFileType>
  private var transparentIndex: Int?

  /// Reads up to the first frame's pixels.
  init(_ bytes: [UInt8]) throws(ImageError) {
    let read: InputFunc = { file, buffer, count in
      guard let context = file?.pointee.UserData, let buffer else { return 0 }
      let input = Unmanaged<Input>.fromOpaque(context).takeUnretainedValue()
      return Int32(input.read(into: buffer, count: Int(count)))
    }
    let input = Input(bytes)
    var errorCode: Int32 = 0
    guard let file = DGifOpen(Unmanaged.passUnretained(input).toOpaque(), read, &errorCode) else {
      throw input.failure(code: errorCode)
    }
    self.input = input
    self.file = file

    var record = try readRecordType()
    while record == EXTENSION_RECORD_TYPE {
      try readExtension()
      record = try readRecordType()
    }
    guard record == IMAGE_DESC_RECORD_TYPE else { throw lastFailure }
    try check(DGifGetImageDesc(file))
  }

  deinit { DGifCloseFile(file, nil) }

  /// The screen's size, enlarged to hold the frame, since some files declare a screen that is too small.
  var size: PixelSize {
    let width = max(Int(file.pointee.SWidth), frame.maxX)
    let height = max(Int(file.pointee.SHeight), frame.maxY)
    return PixelSize(width: width, height: height)
  }

  /// `bitmap` must be new and of this image's size. What the frame does not paint stays transparent.
  func decode(into bitmap: Bitmap) throws(ImageError) {
    let colorMap = file.pointee.Image.ColorMap ?? file.pointee.SColorMap
    guard let colorMap, let target = bitmap.region(frame) else {
      throw .damaged(.gif, reason: "it has no colours or no pixels")
    }

    let palette = palette(from: colorMap.pointee)
    var line = [UInt8](repeating: 0, count: target.width)
    for y in rowsInStoredOrder(height: target.height) {
      try check(DGifGetLine(file, &line, Int32(target.width)))
      for (x, index) in line.enumerated() {
        target.row(y)[x] = palette[Int(index)]
      }
    }
  }

  /// Where the first frame lies on the screen.
  private var frame: PixelRect {
    let image = file.pointee.Image
    return PixelRect(x: Int(image.Left), y: Int(image.Top), width: Int(image.Width), height: Int(image.Height))
  }

  /// A pixel for each of the 256 indexes. An index that has no colour is transparent.
  private func palette(from map: ColorMapObject) -> [UInt32] {
    (0..<256).map { index in
      guard index < map.ColorCount, index != transparentIndex else { return 0 }
      let color = map.Colors[index]
      return Pixel.opaque(red: UInt32(color.Red), green: UInt32(color.Green), blue: UInt32(color.Blue))
    }
  }

  /// An interlaced frame is stored in four passes, so that eight rows come as 0, 4, 2, 6, 1, 3, 5, 7.
  private func rowsInStoredOrder(height: Int) -> [Int] {
    guard file.pointee.Image.Interlace else { return Array(0..<height) }

    let passes = [(first: 0, step: 8), (first: 4, step: 8), (first: 2, step: 4), (first: 1, step: 2)]
    return passes.flatMap { stride(from: $0.first, to: height, by: $0.step) }
  }

  private func readRecordType() throws(ImageError) -> GifRecordType {
    var record = UNDEFINED_RECORD_TYPE
    try check(DGifGetRecordType(file, &record))
    return record
  }

  /// Reads past an extension record, and notes the transparent colour if the record names one.
  private func readExtension() throws(ImageError) {
    var kind: Int32 = 0
    var block: UnsafeMutablePointer<UInt8>?
    try check(DGifGetExtension(file, &kind, &block))
    if kind == GRAPHICS_EXT_FUNC_CODE, let block, let index = Self.transparentIndex(inControlBlock: block) {
      transparentIndex = index
    }

    while block != nil {
      try check(DGifGetExtensionNext(file, &block))
    }
  }

  /// A graphics control block has its length, a byte of flags, two bytes of delay and the transparent index.
  private static func transparentIndex(inControlBlock block: UnsafePointer<UInt8>) -> Int? {
    let expectedLength: UInt8 = 4
    guard block[0] == expectedLength else { return nil }

    let transparencyFlag: UInt8 = 1
    guard block[1] & transparencyFlag != 0 else { return nil }
    return Int(block[4])
  }

  private var lastFailure: ImageError { input.failure(code: file.pointee.Error) }

  private func check(_ result: Int32) throws(ImageError) {
    if result == GIF_ERROR { throw lastFailure }
  }
}
