import CDeflate
import CZlib
import Platform

extension Bitmap {
  /// The bitmap as a PNG file.
  package func png(notes: [ImageNote] = [], dotsPerInch: Int? = nil) throws -> [UInt8] {
    var bytes: [UInt8] = []
    try writePNG(notes: notes, dotsPerInch: dotsPerInch) { bytes += $0 }
    return bytes
  }

  /// Hands an 8-bit RGB file to `write` piece by piece, while bands of rows are filtered and deflated on all cores.
  /// libpng can only do that on one. https://www.w3.org/TR/png-3/#5DataRep
  ///
  /// The pixels are one zlib stream, spread over IDAT chunks: one for the stream's header, one for each band, and one
  /// for its end and its Adler-32 checksum.
  package func writePNG(notes: [ImageNote], dotsPerInch: Int? = nil, to write: ([UInt8]) throws -> Void) throws {
    var start = PNG.signature + PNG.headerChunk(size: size)
    for note in notes {
      start += PNG.textChunk(note)
    }
    if let dotsPerInch {
      start += PNG.densityChunk(dotsPerInch: dotsPerInch)
    }
    try write(start + PNG.chunk("IDAT", PNG.zlibHeader))

    // Each batch is written while the next one is made, so an empty batch at the end writes the last.
    let batches = Band.rowRanges(for: size).batches(of: Band.batchSize) + [[]]
    var unwritten: [Band] = []
    var checksum = UInt(PNG.emptyAdlerChecksum)
    for batch in batches {
      let bands = unwritten
      // The other thread owns `write`. Making the bands there instead would cost a run about 30 MiB more.
      try inParallelUnchecked {
        for band in bands {
          try write(band.chunk)
        }
      } meanwhile: {
        unwritten = batch.concurrentMap { Band(of: self, rows: $0) }
      }
      for band in bands {
        checksum = adler32_combine(checksum, band.checksum, band.filteredCount)
      }
    }

    let endOfStream = RunDeflater.lastBlock + PNG.bigEndian(checksum)
    try write(PNG.chunk("IDAT", endOfStream) + PNG.chunk("IEND", []))
  }
}

/// The fixed parts of a PNG file, which is a signature and then a sequence of chunks.
private enum PNG {
  static let signature: [UInt8] = ImageFormat.pngSignatureStart + "\r\n\u{1A}\n".utf8
  /// Declares deflate with a window of 32 KiB, at the fastest level.
  static let zlibHeader: [UInt8] = [0x78, 0x01]
  static let emptyAdlerChecksum: UInt32 = 1

  static func headerChunk(size: PixelSize) -> [UInt8] {
    let bitsPerChannel: UInt8 = 8
    let rgbColorType: UInt8 = 2
    // The standard compression, the standard filters, and no interlacing.
    let methods: [UInt8] = [0, 0, 0]
    let dimensions = bigEndian(size.width) + bigEndian(size.height)
    return chunk("IHDR", dimensions + [bitsPerChannel, rgbColorType] + methods)
  }

  static func densityChunk(dotsPerInch: Int) -> [UInt8] {
    let metresPerInch = 0.0254
    let unitIsMetre: UInt8 = 1
    let dotsPerMetre = bigEndian(Int((Double(dotsPerInch) / metresPerInch).rounded()))
    return chunk("pHYs", dotsPerMetre + dotsPerMetre + [unitIsMetre])
  }

  static func textChunk(_ note: ImageNote) -> [UInt8] {
    // One zero ends the key, two mean no compression, and two end an empty language and an empty translated key.
    let separator: [UInt8] = [0, 0, 0, 0, 0]
    let text = note.text.utf8.prefix { $0 != 0 }
    return chunk("iTXt", Array(note.key.utf8) + separator + text)
  }

  /// The content's length, the four letters of the name, the content, and a CRC of the name and the content.
  static func chunk(_ name: String, _ content: [UInt8]) -> [UInt8] {
    let frameLength = 12
    var bytes = bigEndian(content.count) + name.utf8
    bytes.reserveCapacity(content.count + frameLength)
    bytes += content

    // libdeflate's checksums use vector instructions, and zlib's do not.
    let crcOfName = libdeflate_crc32(0, name, 4)
    bytes += bigEndian(libdeflate_crc32(crcOfName, content, content.count))
    return bytes
  }

  /// Four bytes, the highest first.
  static func bigEndian(_ number: some BinaryInteger) -> [UInt8] {
    withUnsafeBytes(of: UInt32(number).bigEndian, Array.init)
  }
}

/// Some rows of a bitmap, filtered and deflated into one chunk of a PNG.
private struct Band: Sendable {
  /// How many bands are made at once.
  static var batchSize: Int { 16 }
  /// Small enough to stay in a core's cache, and large enough to pay for its own Huffman table.
  private static var targetBytes: Int { 1 << 17 }
  private static var bytesPerPixel: Int { 3 }
  /// The byte that starts a row which has the Paeth filter.
  private static var paethFilterType: UInt8 { 4 }

  let chunk: [UInt8]
  /// The Adler-32 checksum of the filtered bytes.
  let checksum: UInt
  let filteredCount: Int

  /// The rows of each band of an image.
  static func rowRanges(for size: PixelSize) -> [Range<Int>] {
    let rowsPerBand = max(1, targetBytes / (size.width * bytesPerPixel))
    return stride(from: 0, to: size.height, by: rowsPerBand).map { top in
      top..<min(top + rowsPerBand, size.height)
    }
  }

  init(of bitmap: Bitmap, rows: Range<Int>) {
    let rowLength = bitmap.width * Self.bytesPerPixel
    let filteredRowLength = 1 + rowLength
    filteredCount = rows.count * filteredRowLength
    let filtered = UnsafeMutablePointer<UInt8>.allocate(capacity: filteredCount)
    defer { filtered.deallocate() }

    // Room for two unfiltered rows. Before each is a black pixel that stands for the one left of the edge, and after
    // each is the extra byte that `packRow` writes.
    let paddedRowLength = Self.bytesPerPixel + rowLength + 1
    let unfiltered = UnsafeMutablePointer<UInt8>.allocate(capacity: 2 * paddedRowLength)
    defer { unfiltered.deallocate() }
    unfiltered.initialize(repeating: 0, count: 2 * paddedRowLength)
    var above = unfiltered + Self.bytesPerPixel
    var line = above + paddedRowLength

    if rows.lowerBound > 0 {
      bitmap.packRow(rows.lowerBound - 1, into: above)
    }
    for (index, y) in rows.enumerated() {
      bitmap.packRow(y, into: line)
      Self.applyPaethFilter(to: line, above: above, count: rowLength, into: filtered + index * filteredRowLength)
      swap(&above, &line)
    }

    chunk = PNG.chunk("IDAT", RunDeflater.deflate(filtered, count: filteredCount))
    checksum = UInt(libdeflate_adler32(PNG.emptyAdlerChecksum, filtered, filteredCount))
  }

  /// Writes each byte as its difference from a prediction: whichever of its neighbours to the left, above and in the
  /// corner between them is nearest to the estimate `left + up - corner`.
  ///
  /// This form needs no jumps and no wide numbers, so the compiler turns it into vector code.
  private static func applyPaethFilter(
    to line: UnsafePointer<UInt8>, above: UnsafePointer<UInt8>, count: Int, into output: UnsafeMutablePointer<UInt8>
  ) {
    func distance(_ one: UInt8, _ other: UInt8) -> UInt8 { max(one, other) &- min(one, other) }

    output[0] = paethFilterType
    for index in 0..<count {
      let left = line[index &- bytesPerPixel]
      let up = above[index]
      let corner = above[index &- bytesPerPixel]

      // How far the estimate is from each neighbour. When left and up are both below the corner's value, or neither
      // is, the corner is never the nearest.
      let fromLeft = distance(up, corner)
      let fromUp = distance(left, corner)
      let areOnOneSide = (up < corner) == (left < corner)
      let fromCorner = areOnOneSide ? UInt8.max : distance(fromLeft, fromUp)

      let leftOrUp = fromLeft <= fromUp ? left : up
      let prediction = min(fromLeft, fromUp) <= fromCorner ? leftOrUp : corner
      output[index &+ 1] = line[index] &- prediction
    }
  }
}
