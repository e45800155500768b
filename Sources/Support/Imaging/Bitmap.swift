import CCodecs
import Glibc
import Platform

/// Opaque pixels as `0xFFRRGGBB`, which is Cairo's layout. Threads may paint separate regions at once.
package final class Bitmap: @unchecked Sendable {
  /// Cairo's coordinates end at 32,767.
  package static let longestSide: Int = 32_000
  package static let mostPixels: Int = 128_000_000

  package let size: PixelSize
  /// Pixels from the start of one row to the next.
  let stride: Int
  private let pixels: UnsafeMutablePointer<UInt32>
  /// The bitmap that owns the pixels of a region.
  private let owner: Bitmap?

  /// A black bitmap.
  package init(size: PixelSize) throws(ImageError) {
    try Self.check(size, mostPixels: Self.mostPixels)
    guard let memory = calloc(size.width * size.height, 4) else { throw .outOfMemory(size) }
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

  deinit { if owner == nil { free(pixels) } }

  /// Refuses a size before anything is allocated for it.
  package static func check(_ size: PixelSize, mostPixels: Int) throws(ImageError) {
    let sides = 1...longestSide
    guard sides.contains(size.width), sides.contains(size.height), size.width * size.height <= mostPixels else {
      throw .tooLarge(size, mostPixels: mostPixels)
    }
  }

  package var width: Int { size.width }
  package var height: Int { size.height }

  /// The part of `rect` that lies inside, sharing these pixels; nil if none does.
  package func region(_ rect: PixelRect) -> Bitmap? {
    let (x, y) = (max(0, rect.x), max(0, rect.y))
    let inside = PixelRect(x: x, y: y, width: min(width, rect.maxX) - x, height: min(height, rect.maxY) - y)
    return inside.width > 0 && inside.height > 0 ? Bitmap(inside, of: self) : nil
  }

  package subscript(x: Int, y: Int) -> Color {
    precondition((0..<width).contains(x) && (0..<height).contains(y))
    return Color(row(y)[x])
  }

  /// Every pixel, row by row. Meant for small bitmaps.
  package var colors: [Color] { (0..<height).flatMap { y in (0..<width).map { self[$0, y] } } }

  /// Red, green and blue bytes, row by row.
  package var rgb: [UInt8] {
    [UInt8](unsafeUninitializedCapacity: width * height * 3 + 1) { bytes, count in
      guard let start = bytes.baseAddress else { return }
      for y in 0..<height { packRow(y, into: start + y * width * 3) }
      count = width * height * 3
    }
  }

  package func fill(_ color: Color) { fill(from: color, to: color) }

  /// A gradient from the top row to the bottom one.
  package func fill(from top: Color, to bottom: Color) {
    @Sendable func fill(_ rows: ArraySlice<Int>) {
      if rows.count < height { claimMemory(from: row(rows.startIndex), to: row(rows.endIndex - 1)) }
      for y in rows {
        row(y).update(repeating: top.mixed(with: bottom, Double(y) / Double(height)).pixel, count: width)
      }
    }
    // The first touch of a canvas's memory is slow enough to share among the cores.
    let bands = Array(0..<height).batches(of: (1 << 19) / width)
    if bands.count > 1 { _ = bands.concurrentMap(fill) } else { bands.forEach(fill) }
  }

  /// Keeps only the top `bits` of each channel, which makes a PNG smaller.
  package func posterize(bits: Int) {
    let step = UInt32(256 >> bits)
    let mask = (256 - step) * 0x010101
    mapPixels { 0xFF00_0000 | $0 & mask | step / 2 * 0x010101 }
  }

  /// Asking for many pages at once is quicker than faulting on each. Linux before 5.14 refuses, which does no harm.
  private func claimMemory(from start: UnsafeMutableRawPointer, to end: UnsafeMutableRawPointer) {
    let (page, populateForWriting): (_, Int32) = (start - Int(bitPattern: start) % 4096, 23)
    madvise(page, end - page, populateForWriting)
  }

  func row(_ y: Int) -> UnsafeMutablePointer<UInt32> { pixels + y * stride }

  var forCodec: codec_pixels { codec_pixels(pixels: pixels, width: width, height: height, row_bytes: stride * 4) }

  /// Writes a row as red, green and blue bytes, and one spare byte after it.
  func packRow(_ y: Int, into bytes: UnsafeMutablePointer<UInt8>) {
    let (source, target) = (row(y), UnsafeMutableRawPointer(bytes))
    for x in 0..<width { target.storeBytes(of: (source[x] &<< 8).bigEndian, toByteOffset: x &* 3, as: UInt32.self) }
  }

  @inline(__always)
  func mapPixels(_ transform: (UInt32) -> UInt32) {
    for y in 0..<height {
      let row = row(y)
      for x in 0..<width { row[x] = transform(row[x]) }
    }
  }
}
