import CCodecs

/// Reads a WebP image, or the first frame of an animated one.
enum WebPDecoder {
  static func size(of bytes: [UInt8]) throws(ImageError) -> PixelSize {
    // The file starts with "RIFF" and four bytes that give the length of the rest.
    let declaredLength = 8 + bytes.dropFirst(4).prefix(4).littleEndianNumber
    guard declaredLength <= bytes.count else { throw .truncated(.webp) }

    var width: Int32 = 0
    var height: Int32 = 0
    guard WebPGetInfo(bytes, bytes.count, &width, &height) != 0 else { throw .damaged(.webp, reason: "bad header") }
    return PixelSize(width: Int(width), height: Int(height))
  }

  static func decode(_ bytes: [UInt8], into bitmap: Bitmap) throws(ImageError) {
    let isDecoded = bytes.withUnsafeBufferPointer { copyFirstFrame(of: $0, into: bitmap) }
    guard isDecoded else { throw .damaged(.webp, reason: "bad pixel data") }
  }

  /// The embedded colour profile, which is empty if there is none.
  static func profile(of bytes: [UInt8]) -> [UInt8] {
    bytes.withUnsafeBufferPointer { bytes in
      var data = WebPData(bytes: bytes.baseAddress, size: bytes.count)
      guard let chunks = WebPDemux(&data) else { return [] }
      defer { WebPDemuxDelete(chunks) }

      var found = WebPChunkIterator()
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
    guard WebPAnimDecoderGetInfo(decoder, &info) != 0 else { return false }
    guard info.canvas_width == bitmap.width, info.canvas_height == bitmap.height else { return false }

    var frame: UnsafeMutablePointer<UInt8>?
    var timestamp: Int32 = 0
    guard WebPAnimDecoderGetNext(decoder, &frame, &timestamp) != 0, let frame else { return false }

    let rowLength = bitmap.width * Bitmap.bytesPerPixel
    for y in 0..<bitmap.height {
      UnsafeMutableRawPointer(bitmap.row(y)).copyMemory(from: frame + y * rowLength, byteCount: rowLength)
    }
    return true
  }
}
