import CCodecs

/// Reads a WebP image, or the first frame of an animated one.
enum WebPDecoder {
  static func size(of bytes: [UInt8]) throws(ImageError) -> PixelSize {
    let declared = 8 + bytes.dropFirst(4).prefix(4).reversed().reduce(0) { $0 << 8 | Int($1) }
    guard declared <= bytes.count else { throw .truncated(.webp) }
    var (width, height): (Int32, Int32) = (0, 0)
    guard WebPGetInfo(bytes, bytes.count, &width, &height) != 0 else { throw .damaged(.webp, reason: "bad header") }
    return PixelSize(width: Int(width), height: Int(height))
  }

  static func decode(_ bytes: [UInt8], into bitmap: Bitmap) throws(ImageError) {
    guard bytes.withUnsafeBufferPointer({ copyFirstFrame(of: $0, into: bitmap) }) else {
      throw .damaged(.webp, reason: "bad pixel data")
    }
  }

  /// Empty if it has none.
  static func profile(of bytes: [UInt8]) -> [UInt8] {
    bytes.withUnsafeBufferPointer { bytes in
      var (data, found) = (WebPData(bytes: bytes.baseAddress, size: bytes.count), WebPChunkIterator())
      guard let chunks = WebPDemux(&data) else { return [] }
      defer { WebPDemuxDelete(chunks) }
      guard WebPDemuxGetChunk(chunks, "ICCP", 1, &found) != 0 else { return [] }
      return Array(UnsafeBufferPointer(start: found.chunk.bytes, count: found.chunk.size))
    }
  }

  private static func copyFirstFrame(of bytes: UnsafeBufferPointer<UInt8>, into bitmap: Bitmap) -> Bool {
    var data = WebPData(bytes: bytes.baseAddress, size: bytes.count)
    var options = WebPAnimDecoderOptions()
    options.color_mode = MODE_BGRA
    guard let decoder = WebPAnimDecoderNew(&data, &options) else { return false }
    defer { WebPAnimDecoderDelete(decoder) }
    var info = WebPAnimInfo()
    var frame: UnsafeMutablePointer<UInt8>?
    var time: Int32 = 0
    guard WebPAnimDecoderGetInfo(decoder, &info) != 0, info.canvas_width == bitmap.width,
      info.canvas_height == bitmap.height, WebPAnimDecoderGetNext(decoder, &frame, &time) != 0, let frame
    else { return false }
    for y in 0..<bitmap.height {
      UnsafeMutableRawPointer(bitmap.row(y)).copyMemory(from: frame + y * bitmap.width * 4, byteCount: bitmap.width * 4)
    }
    return true
  }
}
