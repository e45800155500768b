import CCodecs

/// Reads the first frame of a GIF.
final class GIFDecoder {
  private final class Input {
    var rest: ArraySlice<UInt8>
    var ranOut: Bool = false

    init(_ bytes: [UInt8]) { rest = bytes[...] }

    func read(into buffer: UnsafeMutablePointer<UInt8>, count: Int) -> Int {
      let taken = UnsafeMutableBufferPointer(start: buffer, count: count).update(fromContentsOf: rest.prefix(count))
      rest = rest.dropFirst(taken)
      if taken < count { ranOut = true }
      return taken
    }

    func failure(code: Int32) -> ImageError {
      ranOut ? .truncated(.gif) : .damaged(.gif, reason: GifErrorString(code).map { String(cString: $0) } ?? "no image")
    }
  }

  private let input: Input
  private let file: UnsafeMutablePointer<GifFileType>
  private var transparentIndex: Int?

  /// Reads up to the first frame's pixels.
  init(_ bytes: [UInt8]) throws(ImageError) {
    let input = Input(bytes)
    var code: Int32 = 0
    let read: InputFunc = { file, buffer, count in
      guard let context = file?.pointee.UserData, let buffer else { return 0 }
      return Int32(Unmanaged<Input>.fromOpaque(context).takeUnretainedValue().read(into: buffer, count: Int(count)))
    }
    guard let file = DGifOpen(Unmanaged.passUnretained(input).toOpaque(), read, &code) else {
      throw input.failure(code: code)
    }
    self.input = input
    self.file = file
    var record = UNDEFINED_RECORD_TYPE
    repeat {
      try check(DGifGetRecordType(file, &record))
      if record == EXTENSION_RECORD_TYPE { try readExtension() }
    } while record == EXTENSION_RECORD_TYPE
    try check(record == IMAGE_DESC_RECORD_TYPE ? DGifGetImageDesc(file) : GIF_ERROR)
  }

  deinit { DGifCloseFile(file, nil) }

  /// Some files declare a screen smaller than their frame.
  var size: PixelSize {
    PixelSize(width: max(Int(file.pointee.SWidth), frame.maxX), height: max(Int(file.pointee.SHeight), frame.maxY))
  }

  /// `bitmap` must be new and of this image's size. What the frame does not paint stays transparent.
  func decode(into bitmap: Bitmap) throws(ImageError) {
    guard let map = (file.pointee.Image.ColorMap ?? file.pointee.SColorMap)?.pointee, let target = bitmap.region(frame)
    else { throw .damaged(.gif, reason: "it has no colours or no pixels") }
    let palette = (0..<256).map { index -> UInt32 in
      guard index < map.ColorCount, index != transparentIndex else { return 0 }
      let color = map.Colors[index]
      return 0xFF00_0000 | UInt32(color.Red) << 16 | UInt32(color.Green) << 8 | UInt32(color.Blue)
    }
    let passes = file.pointee.Image.Interlace ? [(0, 8), (4, 8), (2, 4), (1, 2)] : [(0, 1)]
    var line = [UInt8](repeating: 0, count: target.width)
    for y in passes.flatMap({ stride(from: $0, to: target.height, by: $1) }) {
      try check(DGifGetLine(file, &line, Int32(target.width)))
      for (x, index) in line.enumerated() { target.row(y)[x] = palette[Int(index)] }
    }
  }

  private var frame: PixelRect {
    let image = file.pointee.Image
    return PixelRect(x: Int(image.Left), y: Int(image.Top), width: Int(image.Width), height: Int(image.Height))
  }

  private func readExtension() throws(ImageError) {
    var kind: Int32 = 0
    var block: UnsafeMutablePointer<UInt8>?
    try check(DGifGetExtension(file, &kind, &block))
    if kind == GRAPHICS_EXT_FUNC_CODE, let block, block[0] == 4, block[1] & 1 == 1 { transparentIndex = Int(block[4]) }
    while block != nil { try check(DGifGetExtensionNext(file, &block)) }
  }

  private func check(_ result: Int32) throws(ImageError) {
    if result == GIF_ERROR { throw input.failure(code: file.pointee.Error) }
  }
}
