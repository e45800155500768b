/// A small picture, for the terminals that take pixels rather than files.
struct Pixels {
  /// Three bytes a pixel, row by row.
  let rgb: [UInt8]
  let width: Int
  let height: Int

  /// Each character is an upper half block: its foreground is one pixel and its background the one below.
  func halfBlocks(inTrueColor: Bool) -> String {
    func color(_ x: Int, _ y: Int) -> String {
      let channels = channels(x, y)
      if inTrueColor { return "2;" + channels.map(String.init).joined(separator: ";") }
      // Colours 232 to 255 are the greys 8, 18 and so on.
      if let low = channels.min(), let high = channels.max(), high - low < 24, (4...243).contains(channels[1]) {
        return "5;\(232 + (channels[1] - 4) / 10)"
      }
      // Colours 16 to 231 are a cube with the levels 0, 95, 135, 175, 215 and 255.
      let levels = channels.map { (value: Int) -> Int in value < 48 ? 0 : max((value - 35) / 40, 1) }
      let place: Int = levels.reduce(0) { $0 * 6 + $1 }
      return "5;\(16 + place)"
    }
    func cell(_ x: Int, _ y: Int) -> String {
      let ground: String = y + 1 < height ? ";48;\(color(x, y + 1))" : ""
      return "\u{1B}[38;\(color(x, y))\(ground)m▀"
    }
    return stride(from: 0, to: height, by: 2).map { y in
      (0..<width).map { cell($0, y) }.joined() + "\u{1B}[0m\n"
    }.joined()
  }

  /// In bands six pixels high, each painted once for every colour that it has, from an even palette of 216.
  var sixels: String {
    var text = "\u{1B}Pq\"1;1;\(width);\(height)"
    for color in 0..<216 { text += "#\(color);2;\(color / 36 * 20);\(color / 6 % 6 * 20);\(color % 6 * 20)" }
    for top in stride(from: 0, to: height, by: 6) {
      var layers: [Int: [UInt8]] = [:]
      for y in top..<min(top + 6, height) {
        for x in 0..<width {
          layers[dithered(x, y), default: Array(repeating: UInt8(ascii: "?"), count: width)][x] += 1 << (y - top)
        }
      }
      for (color, layer) in layers.sorted(by: { $0.key < $1.key }) {
        text += "#\(color)\(String(decoding: layer, as: UTF8.self))$"
      }
      text += "-"
    }
    return text + "\u{1B}\\\n"
  }

  private static let thresholds: [Int] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5]

  private func dithered(_ x: Int, _ y: Int) -> Int {
    let offset = Self.thresholds[y % 4 * 4 + x % 4] * 51 / 16
    return channels(x, y).reduce(0) { $0 * 6 + ($1 + offset) / 51 }
  }

  private func channels(_ x: Int, _ y: Int) -> [Int] { rgb[((y * width + x) * 3)...].prefix(3).map(Int.init) }
}
