import Arguments
import Collage
import Imaging

extension ValueType<PixelSize> {
  /// A size such as `1200x630`, or the name of one of the `presets`.
  static func pixels(_ placeholder: String, presets: KeyValuePairs<String, PixelSize> = [:]) -> ValueType {
    let limits = "at most \(Bitmap.longestSide) a side and \(Bitmap.mostPixels / 1_000_000) megapixels"
    var expectation = "pixels as WxH, \(limits)"
    if !presets.isEmpty {
      expectation = presets.map(\.key).joined(separator: ", ") + ", or " + expectation
    }

    return ValueType(placeholder, expecting: expectation) { text in
      let name = text.lowercased()
      if let preset = presets.first(where: { $0.key == name }) { return preset.value }

      let sides = text.split(omittingEmptySubsequences: false) { "xX×".contains($0) }
      guard sides.count == 2, let width = Int(sides[0]), let height = Int(sides[1]) else { return nil }
      let size = PixelSize(width: width, height: height)
      do {
        try Bitmap.check(size, mostPixels: Bitmap.mostPixels)
        return size
      } catch {
        return nil
      }
    }
  }
}

extension ValueType<Int> {
  private static let bytesByUnit: [String: Double] = [
    "": 1, "b": 1,
    "k": 1e3, "kb": 1e3, "kib": 0x1p10,
    "m": 1e6, "mb": 1e6, "mib": 0x1p20,
    "g": 1e9, "gb": 1e9, "gib": 0x1p30,
  ]
  private static let allowedByteCounts: ClosedRange<Double> = 1...1e15

  /// `2MB` is 2,000,000 bytes, which also fits where a site means 2 MiB.
  static var byteCount: ValueType {
    ValueType("SIZE", expecting: "a size such as 900000, 600kB, 1.5MB or 2MiB") { text in
      let digits = text.prefix { $0.isNumber || $0 == "." }
      let suffix = text.dropFirst(digits.count).drop { $0 == " " }
      guard let number = Double(digits), let unit = bytesByUnit[suffix.lowercased()] else { return nil }

      let bytes = number * unit
      guard allowedByteCounts.contains(bytes) else { return nil }
      return Int(bytes)
    }
  }
}

extension ValueType<Theme?> {
  /// The word `covers` gives nil, which means that the colours come from the best book's cover.
  static var theme: ValueType { .choice("THEME", [("covers", nil)] + Theme.all.map { ($0.name, $0) }) }
}

extension ValueType<Color> {
  static var color: ValueType {
    ValueType("COLOR", expecting: "a colour such as '#203040', '#fc0' or navy") { Color(hex: $0) ?? Color(name: $0) }
  }
}
