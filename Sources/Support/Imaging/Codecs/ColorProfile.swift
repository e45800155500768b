import CCodecs
import Synchronization

/// Converts pixels from an image's embedded ICC profile to sRGB.
final class ColorProfile: @unchecked Sendable {
  /// The transform keeps no state between calls, so any thread may use it.
  private let transform: cmsHTRANSFORM

  /// Profiles by the hash of their bytes. Making a transform takes longer than using it, and a reader's covers have few
  /// profiles among them.
  private static let cache: Mutex<[Int: ColorProfile?]> = Mutex([:])
  private static let mostCached: Int = 32

  /// Nil if the profile is sRGB itself, is damaged, or is not for such pixels.
  static func of(_ bytes: [UInt8], isCMYK: Bool) -> ColorProfile? {
    guard !bytes.isEmpty else { return nil }

    var hasher = Hasher()
    bytes.withUnsafeBytes { hasher.combine(bytes: $0) }
    hasher.combine(isCMYK)
    let key = hasher.finalize()
    if let cached = cache.withLock({ $0[key] }) { return cached }

    let profile = ColorProfile(bytes, isCMYK: isCMYK)
    cache.withLock { cache in
      guard cache.count < mostCached else { return }
      // `.some` stores a nil profile too, where a bare nil would remove the key.
      cache[key] = .some(profile)
    }
    return profile
  }

  private init?(_ bytes: [UInt8], isCMYK: Bool) {
    guard let embedded = cmsOpenProfileFromMem(bytes, UInt32(clamping: bytes.count)) else { return nil }
    defer { cmsCloseProfile(embedded) }

    guard !Self.isSRGB(embedded), let sRGB = cmsCreate_sRGBProfile() else { return nil }
    defer { cmsCloseProfile(sRGB) }

    let layout = Self.pixelLayout(for: embedded, isCMYK: isCMYK)
    let intent = UInt32(INTENT_PERCEPTUAL)
    let flags = UInt32(cmsFLAGS_NOCACHE | cmsFLAGS_BLACKPOINTCOMPENSATION)
    guard let transform = cmsCreateTransform(embedded, layout, sRGB, codec_bgra, intent, flags) else { return nil }
    self.transform = transform
  }

  deinit { cmsDeleteTransform(transform) }

  /// Converts the pixels in place. The fourth byte of each stays as it is.
  func convert(_ bitmap: Bitmap) {
    for y in 0..<bitmap.height {
      cmsDoTransform(transform, bitmap.row(y), bitmap.row(y), UInt32(bitmap.width))
    }
  }

  private static func isSRGB(_ profile: cmsHPROFILE) -> Bool {
    var name = [CChar](repeating: 0, count: 64)
    cmsGetProfileInfoASCII(profile, cmsInfoDescription, "en", "US", &name, UInt32(name.count))
    return name.starts(with: "sRGB IEC61966".utf8.map(CChar.init))
  }

  /// How Little CMS is to read the four bytes of a decoded pixel.
  private static func pixelLayout(for profile: cmsHPROFILE, isCMYK: Bool) -> UInt32 {
    if isCMYK { return codec_cmyk }
    if cmsGetColorSpace(profile) == cmsSigGrayData { return codec_grey_of_bgra }
    return codec_bgra
  }
}
