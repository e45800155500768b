import CCodecs
import Glibc

/// Text kept inside an image file: an iTXt chunk in a PNG, a comment without the key in a JPEG.
package typealias ImageNote = (key: String, text: String)

extension Bitmap {
  package func png(notes: [ImageNote] = []) throws -> [UInt8] {
    var bytes: [UInt8] = []
    try writePNG(notes: notes) { bytes.append(contentsOf: $0) }
    return bytes
  }

  /// Hands the file to `write` piece by piece, so that it is never in memory whole.
  package func writePNG(notes: [ImageNote], to write: @escaping (UnsafeRawBufferPointer) throws -> Void) throws {
    let session = EncodingSession(notes: notes, pixelStream: PNGPixelStream(self), write: write)
    try session.run(.png) { notes, count, context, report in
      codec_write_png(UInt32(width), UInt32(height), notes, count, nextPiece, takeBytes, context, &report)
    }
  }

  /// `quality` runs from 1 to 100.
  package func jpeg(quality: Int, notes: [ImageNote] = []) throws -> [UInt8] {
    var bytes: [UInt8] = []
    let session = EncodingSession(notes: notes, pixelStream: nil) { bytes.append(contentsOf: $0) }
    try session.run(.jpeg) { notes, count, context, report in
      codec_write_jpeg(forCodec, Int32(clamping: quality), notes, count, takeBytes, context, &report)
    }
    return bytes
  }
}

/// What the C writers' callbacks need.
private final class EncodingSession {
  let pixelStream: PNGPixelStream?
  private let notes: [codec_note]
  private let write: (UnsafeRawBufferPointer) throws -> Void
  private var failure: (any Error)?

  init(notes: [ImageNote], pixelStream: PNGPixelStream?, write: @escaping (UnsafeRawBufferPointer) throws -> Void) {
    self.notes = notes.map { codec_note(key: strdup($0.key), text: strdup($0.text)) }
    self.pixelStream = pixelStream
    self.write = write
  }

  deinit {
    for text in notes.flatMap({ [$0.key, $0.text] }) { free(UnsafeMutablePointer(mutating: text)) }
  }

  static func behind(_ context: UnsafeMutableRawPointer?) -> EncodingSession? {
    context.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }

  func run(_ format: ImageFormat, _ encode: ([codec_note], Int32, UnsafeMutableRawPointer, inout codec_report) -> Bool)
    throws
  {
    var report = codec_report()
    let succeeded = encode(notes, Int32(notes.count), Unmanaged.passUnretained(self).toOpaque(), &report)
    if let failure { throw failure }
    guard succeeded else { throw ImageError.notEncoded(format, reason: report.reason) }
  }

  func take(_ bytes: UnsafeRawBufferPointer) {
    guard failure == nil else { return }
    do { try write(bytes) } catch { failure = error }
  }
}

private func takeBytes(context: UnsafeMutableRawPointer?, bytes: UnsafePointer<UInt8>?, count: Int) {
  EncodingSession.behind(context)?.take(UnsafeRawBufferPointer(start: bytes, count: count))
}

private func nextPiece(context: UnsafeMutableRawPointer?, count: UnsafeMutablePointer<Int>?) -> UnsafePointer<UInt8>? {
  let piece = EncodingSession.behind(context)?.pixelStream?.next()
  count?.pointee = piece?.count ?? 0
  return piece?.baseAddress
}
