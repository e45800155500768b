import CCodecs

extension Bitmap {
  /// The bitmap as a JPEG file. `quality` runs from 1 to 100. With `optimizesSize` the Huffman codes are made to fit the
  /// picture, which takes twice as long and saves a few per cent.
  package func jpeg(quality: Int, optimizesSize: Bool = false, notes: [ImageNote] = [], dotsPerInch: Int? = nil) throws
    -> [UInt8]
  {
    // The writer takes texts that each end with a zero, and stops at an empty one.
    var comments = ""
    for note in notes {
      let text = note.text.prefix { $0 != "\0" }
      if !text.isEmpty {
        comments += text + "\0"
      }
    }

    var report = codec_report()
    let isWritten = comments.withCString { comments in
      let job = codec_jpeg_job(
        from: forCodec, quality: Int32(clamping: quality), is_tight: optimizesSize, comments: comments,
        dots_per_inch: UInt16(clamping: dotsPerInch ?? 0))
      return codec_write_jpeg(job, &report)
    }
    guard isWritten else { throw ImageError.notEncoded(.jpeg, reason: report.reason) }
    return report.takeFile()
  }
}
