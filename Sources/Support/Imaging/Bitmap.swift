import CCodecs
import Glibc
import Platform

/// Opaque pixels as `0xFFRRGGBB`, which is Cairo's layout. Threads may paint separate regions at once.
///
/// A region is a bitmap too, which shares the pixels of a part of its owner. This paints the canvas's top left corner:
///
///     let canvas = try Bitmap(size: PixelSize(width: 800, height: 600))
///     canvas.region(PixelRect(x: 0, y: 0, width: 100, height: 100))?.fill(.white)
package final class Bitmap: @unchecked Sendable {
  /// Cairo's coordinates end at 32,767.
  package static let longestSide: Int = 32_000
  package static let mostPixels: Int = 128_000_000
  static var bytesPerPixel: Int { 4 }

  package let size: PixelSize
  /// Pixels from the start of one row to the next.
  private let stride: Int
  private let pixels: UnsafeMutablePointer<UInt32>
  /// The bitmap that owns the pixels of a region.
  private let owner: Bitmap?

  /// A black bitmap. Its pixels are all zeros, so a decoder that leaves one unpainted leaves it transparent.
  package init(size: PixelSize) throws(ImageError) {
    try Self.check(size, mostPixels: Self.mostPixels)
    guard let memory = calloc(size.pixelCount, Self.bytesPerPixel) else { throw .outOfMemory(size) }
    self.size = size
    stride = size.width
    pixels = memory.assumingMemoryBound(to: UInt32.self)
    owner = nil
  }

  private init(_ rect: PixelRect, of owner: Bitmap) {
    size = rect.size
    stride = owner.stride
    pixels = owner.row(rect.y) + rect.x
    self.owner = owner
  }

  deinit {
    if owner == nil {
      free(pixels)
    }
  }

  /// Refuses a size before anything is allocated for it.
  package static func check(_ size: PixelSize, mostPixels: Int) throws(ImageError) {
    let sides = 1...longestSide
    guard sides.contains(size.width), sides.contains(size.height), size.pixelCount <= mostPixels else {
      throw .tooLarge(size, mostPixels: mostPixels)
    }
  }

  package var width: Int { size.width }
  package var height: Int { size.height }

  /// The part of `rect` that lies inside, sharing these pixels; nil if none does.
  package func region(_ rect: PixelRect) -> Bitmap? {
    let left = max(0, rect.x)
    let top = max(0, rect.y)
    let right = min(width, rect.maxX)
    let bottom = min(height, rect.maxY)
    guard left < right, top < bottom else { return nil }
    return Bitmap(PixelRect(x: left, y: top, width: right - left, height: bottom - top), of: self)
  }

  package subscript(x: Int, y: Int) -> Color {
    precondition((0..<width).contains(x) && (0..<height).contains(y))
    return Color(row(y)[x])
  }

  /// Every pixel, row by row. Meant for small bitmaps.
  package var colors: [Color] {
    var colors: [Color] = []
    colors.reserveCapacity(size.pixelCount)
    for y in 0..<height {
      for x in 0..<width {
        colors.append(self[x, y])
      }
    }
    return colors
  }

  /// Red, green and blue bytes, row by row.
  package var rgb: [UInt8] {
    let rowLength = width * 3
    return [UInt8](unsafeUninitializedCapacity: height * rowLength + 1) { bytes, count in
      guard let start = bytes.baseAddress else { return }
      for y in 0..<height {
        packRow(y, into: start + y * rowLength)
      }
      count = height * rowLength
    }
  }

  package func fill(_ color: Color) { fill(from: color, to: color) }

  /// Fills with a gradient from the top row to the bottom one.
  package func fill(from top: Color, to bottom: Color) {
    @Sendable func fillBand(_ rows: ArraySlice<Int>) {
      let isOneOfSeveral = rows.count < height
      if isOneOfSeveral {
        prefaultPages(from: row(rows.startIndex), to: row(rows.endIndex - 1))
      }
      for y in rows {
        let color = top.mixed(with: bottom, Double(y) / Double(height))
        row(y).update(repeating: color.pixel, count: width)
      }
    }

    // The first touch of a canvas's memory is slow enough to share among the cores.
    let pixelsPerBand = 1 << 19
    let bands = Array(0..<height).batches(of: pixelsPerBand / width)
    if bands.count > 1 {
      _ = bands.concurrentMap(fillBand)
    } else {
      bands.forEach(fillBand)
    }
  }

  /// Keeps only the top `bits` of each channel, which makes a PNG smaller. Each channel moves to the middle of its
  /// step.
  package func posterize(bits: Int) {
    let eachChannel: UInt32 = 0x010101
    let step = UInt32(256 >> bits)
    let keptBits = (256 - step) * eachChannel
    let halfStep = step / 2 * eachChannel
    mapPixels { Pixel.fullAlpha | ($0 & keptBits) | halfStep }
  }

  /// Asking for many pages at once is quicker than faulting on each. Linux before 5.14 refuses, which does no harm.
  private func prefaultPages(from start: UnsafeMutableRawPointer, to end: UnsafeMutableRawPointer) {
    let pageSize = 4096
    let populateForWriting: Int32 = 23  // MADV_POPULATE_WRITE
    let firstPage = start - Int(bitPattern: start) % pageSize
    madvise(firstPage, end - firstPage, populateForWriting)
  }

  func row(_ y: Int) -> UnsafeMutablePointer<UInt32> { pixels + y * stride }

  /// Bytes from the start of one row to the next.
  var bytesPerRow: Int { stride * Self.bytesPerPixel }

  /// The pixels as the C readers and writers take them.
  var forCodec: codec_pixels { codec_pixels(pixels: pixels, width: width, height: height, row_bytes: bytesPerRow) }

  /// Writes a row as red, green and blue bytes. It also overwrites the one byte after them.
  func packRow(_ y: Int, into bytes: UnsafeMutablePointer<UInt8>) {
    let source = row(y)
    let target = UnsafeMutableRawPointer(bytes)
    for x in 0..<width {
      // One store writes four bytes, and the next pixel overwrites the fourth.
      let redGreenBlueZero = (source[x] &<< 8).bigEndian
      target.storeBytes(of: redGreenBlueZero, toByteOffset: x &* 3, as: UInt32.self)
    }
  }

  /// Replaces each pixel in place, row by row.
  @inline(__always)
  func mapPixels(_ transform: (UInt32) -> UInt32) {
    for y in 0..<height {
      let row = row(y)
      for x in 0..<width {
        row[x] = transform(row[x])
      }
    }
  }
}
