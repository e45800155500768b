import CCodecs

extension Bitmap {
  /// From 0 to 6. More than this takes twice as long, and saves a few per cent.
  private static let webPEffort: Int32 = 2

  /// The bitmap as a lossy WebP file. `quality` runs from 0 to 100.
  ///
  /// The format has its metadata after the picture, so a `note` is at the very end of the file.
  package func webP(quality: Int, note: ImageNote? = nil) throws -> [UInt8] {
    let file = try encodeWebP(quality: quality)
    guard let note else { return file }

    let hasMetadata: UInt8 = 0x04
    let header =
      [hasMetadata, 0, 0, 0] + Self.littleEndian(width - 1, bytes: 3) + Self.littleEndian(height - 1, bytes: 3)
    let metadata = #"<x:xmpmeta xmlns:x="adobe:ns:meta/" x:xmptk=" \#(note.text)"/>"#
    let picture = file.dropFirst("RIFF....WEBP".count)

    var content = Array("WEBP".utf8)
    content += Self.chunk("VP8X", header)
    content += picture
    content += Self.chunk("XMP ", Array(metadata.utf8))
    return Self.chunk("RIFF", content)
  }

  private func encodeWebP(quality: Int) throws -> [UInt8] {
    var settings = WebPConfig()
    var picture = WebPPicture()
    guard WebPConfigPreset(&settings, WEBP_PRESET_DEFAULT, Float(quality)) != 0, WebPPictureInit(&picture) != 0 else {
      throw ImageError.notEncoded(.webp, reason: "the library is of another version")
    }
    defer { WebPPictureFree(&picture) }
    settings.method = Self.webPEffort
    picture.width = Int32(clamping: width)
    picture.height = Int32(clamping: height)

    var writer = WebPMemoryWriter()
    WebPMemoryWriterInit(&writer)
    defer { WebPMemoryWriterClear(&writer) }

    let isEncoded = withUnsafeMutablePointer(to: &writer) { writer in
      picture.writer = WebPMemoryWrite
      picture.custom_ptr = UnsafeMutableRawPointer(writer)
      let bytes = UnsafeRawPointer(row(0)).assumingMemoryBound(to: UInt8.self)
      return WebPPictureImportBGRX(&picture, bytes, Int32(clamping: bytesPerRow)) != 0
        && WebPEncode(&settings, &picture) != 0
    }
    guard isEncoded else { throw ImageError.notEncoded(.webp, reason: "error \(picture.error_code.rawValue)") }
    return Array(UnsafeBufferPointer(start: writer.mem, count: writer.size))
  }

  /// A name, a length and the content, which is padded to an even length.
  private static func chunk(_ name: String, _ content: [UInt8]) -> [UInt8] {
    let padding = [UInt8](repeating: 0, count: content.count % 2)
    return Array(name.utf8) + littleEndian(content.count, bytes: 4) + content + padding
  }

  private static func littleEndian(_ number: Int, bytes count: Int) -> [UInt8] {
    (0..<count).map { UInt8(truncatingIfNeeded: number >> (8 * $0)) }
  }
}
