import CCodecs

/// Text kept inside an image file: an iTXt chunk in a PNG, a comment without the key in a JPEG. It ends at any zero.
package typealias ImageNote = (key: String, text: String)

extension Bitmap {
  /// `quality` runs from 1 to 100. A tight file takes twice as long to make, and is a few in a hundred smaller.
  package func jpeg(quality: Int, isTight: Bool = false, notes: [ImageNote] = []) throws -> [UInt8] {
    let comments = notes.map { $0.text.prefix { $0 != "\0" } }.filter { !$0.isEmpty }.map { $0 + "\0" }.joined()
    var report = codec_report()
    let isWritten = comments.withCString {
      codec_write_jpeg(
        codec_jpeg_job(from: forCodec, quality: Int32(clamping: quality), is_tight: isTight, comments: $0), &report)
    }
    guard isWritten else { throw ImageError.notEncoded(.jpeg, reason: report.reason) }
    return report.takeFile()
  }
}
