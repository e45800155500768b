import Arguments
import Collage
import Imaging

extension ValueType<PixelSize> {
  static func pixels(_ placeholder: String, presets: KeyValuePairs<String, PixelSize> = [:]) -> ValueType {
    let names = presets.map { $0.key + ", " }.joined() + (presets.isEmpty ? "" : "or ")
    let limits = "at most \(Bitmap.longestSide) a side and \(Bitmap.mostPixels / 1_000_000) megapixels"
    return ValueType(placeholder, expecting: "\(names)pixels as WxH, \(limits)") { text in
      if let preset = presets.first(where: { $0.key == text.lowercased() }) { return preset.value }
      let sides = text.split(omittingEmptySubsequences: false) { "xX×".contains($0) }.map { Int($0) ?? 0 }
      guard sides.count == 2 else { return nil }
      let size = PixelSize(width: sides[0], height: sides[1])
      return (try? Bitmap.check(size, mostPixels: Bitmap.mostPixels)).map { size }
    }
  }
}

extension ValueType<Int> {
  /// `2MB` is 2,000,000 bytes, which also fits where a site means 2 MiB.
  static var byteCount: ValueType {
    ValueType("SIZE", expecting: "a size such as 900000, 600kB, 1.5MB or 2MiB") { text in
      let units: [String: Double] = [
        "": 1, "b": 1, "k": 1e3, "kb": 1e3, "m": 1e6, "mb": 1e6, "g": 1e9, "gb": 1e9, "kib": 0x1p10, "mib": 0x1p20,
        "gib": 0x1p30,
      ]
      let digits = text.prefix { $0.isNumber || $0 == "." }
      let suffix = text.dropFirst(digits.count).drop { $0 == " " }.lowercased()
      guard let number = Double(digits), let unit = units[suffix], (1...1e15).contains(number * unit) else {
        return nil
      }
      return Int(number * unit)
    }
  }
}

extension ValueType<Theme?> {
  /// `covers` is nil: the best book's cover chooses.
  static var theme: ValueType { .choice("THEME", [("covers", nil)] + Theme.all.map { ($0.name, $0) }) }
}

extension ValueType<Color> {
  static var color: ValueType {
    ValueType("COLOR", expecting: "a colour such as '#203040', '#fc0' or navy") { Color(hex: $0) ?? Color(name: $0) }
  }
}
