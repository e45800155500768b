import CCodecs
import Synchronization

/// Converts pixels from an image's embedded ICC profile to sRGB.
final class ColorProfile: @unchecked Sendable {
  /// It keeps no state between calls, so any thread may use it.
  private let transform: cmsHTRANSFORM

  /// Making a transform takes longer than using it, and a reader's covers have few profiles among them.
  private static let known: Mutex<[Int: ColorProfile?]> = Mutex([:])

  /// Nil if the profile is sRGB itself, is damaged, or is not for such pixels.
  static func of(_ bytes: [UInt8], isCMYK: Bool) -> ColorProfile? {
    guard !bytes.isEmpty else { return nil }
    var hasher = Hasher()
    bytes.withUnsafeBytes { hasher.combine(bytes: $0) }
    hasher.combine(isCMYK)
    let key = hasher.finalize()
    if let profile = known.withLock({ $0[key] }) { return profile }
    let profile = ColorProfile(bytes, isCMYK: isCMYK)
    known.withLock { if $0.count < 32 { $0[key] = .some(profile) } }
    return profile
  }

  private init?(_ bytes: [UInt8], isCMYK: Bool) {
    guard let own = cmsOpenProfileFromMem(bytes, UInt32(clamping: bytes.count)) else { return nil }
    defer { cmsCloseProfile(own) }
    var name = [CChar](repeating: 0, count: 64)
    cmsGetProfileInfoASCII(own, cmsInfoDescription, "en", "US", &name, UInt32(name.count))
    guard !name.starts(with: "sRGB IEC61966".utf8.map(CChar.init)), let standard = cmsCreate_sRGBProfile() else {
      return nil
    }
    defer { cmsCloseProfile(standard) }
    let layout = isCMYK ? codec_cmyk : cmsGetColorSpace(own) == cmsSigGrayData ? codec_grey_of_bgra : codec_bgra
    let flags = UInt32(cmsFLAGS_NOCACHE | cmsFLAGS_BLACKPOINTCOMPENSATION)
    guard let made = cmsCreateTransform(own, layout, standard, codec_bgra, UInt32(INTENT_PERCEPTUAL), flags) else {
      return nil
    }
    transform = made
  }

  deinit { cmsDeleteTransform(transform) }

  /// The fourth byte of each pixel stays as it is.
  func convert(_ bitmap: Bitmap) {
    for y in 0..<bitmap.height { cmsDoTransform(transform, bitmap.row(y), bitmap.row(y), UInt32(bitmap.width)) }
  }
}
