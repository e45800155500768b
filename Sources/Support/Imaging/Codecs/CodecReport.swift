import CCodecs
import Glibc

/// Swift's view of the report that each C reader and writer fills in.
extension codec_report {
  /// Runs one of the C readers, and throws its failure.
  @discardableResult
  static func reading(_ format: ImageFormat, _ read: (inout Self) -> Bool) throws(ImageError) -> Self {
    var unused: [UInt8] = []
    return try reading(format, profile: &unused, read)
  }

  /// Also sets `profile` to the image's embedded colour profile, which is empty if there is none.
  @discardableResult
  static func reading(
    _ format: ImageFormat, profile: inout [UInt8], _ read: (inout Self) -> Bool
  ) throws(ImageError) -> Self {
    var report = Self()
    let didSucceed = read(&report)
    profile = Array(UnsafeBufferPointer(start: report.profile, count: Int(report.profile_size)))
    free(report.profile.take())

    if didSucceed { return report }
    if report.is_truncated { throw .truncated(format) }
    throw .damaged(format, reason: report.reason)
  }

  var size: PixelSize { PixelSize(width: Int(width), height: Int(height)) }

  /// Copies out the JPEG that was written or repacked, and frees the C memory. Empty if there is none.
  mutating func takeFile() -> [UInt8] {
    defer { free(file.take()) }
    return Array(UnsafeBufferPointer(start: file, count: Int(file_size)))
  }

  /// The library's message about a failure.
  var reason: String {
    withUnsafeBytes(of: message) { buffer in
      let text = buffer.prefix { byte in byte != 0 }
      return String(decoding: text, as: UTF8.self)
    }
  }
}
