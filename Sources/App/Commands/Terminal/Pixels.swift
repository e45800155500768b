/// A small picture, for the terminals that take pixels rather than files.
struct Pixels {
  /// Three bytes a pixel, row by row.
  let rgb: [UInt8]
  let width: Int
  let height: Int

  /// One pixel, with each channel from 0 to 255.
  private struct Pixel {
    let red: Int
    let green: Int
    let blue: Int

    /// Its place in a colour cube with six levels a side, where `level` turns a channel into 0 to 5.
    func cubeIndex(level: (Int) -> Int) -> Int { level(red) * 36 + level(green) * 6 + level(blue) }
  }

  private func pixel(x: Int, y: Int) -> Pixel {
    let start = (y * width + x) * 3
    return Pixel(red: Int(rgb[start]), green: Int(rgb[start + 1]), blue: Int(rgb[start + 2]))
  }

  // MARK: Half blocks

  /// Each character is an upper half block: its foreground is one pixel and its background the one below.
  func halfBlocks(inTrueColor: Bool) -> String {
    var text = ""
    for y in stride(from: 0, to: height, by: 2) {
      for x in 0..<width {
        text += "\u{1B}[38;" + Self.colorCode(of: pixel(x: x, y: y), inTrueColor: inTrueColor)
        if y + 1 < height {
          text += ";48;" + Self.colorCode(of: pixel(x: x, y: y + 1), inTrueColor: inTrueColor)
        }
        text += "m▀"
      }
      text += "\u{1B}[0m\n"
    }
    return text
  }

  private static func colorCode(of pixel: Pixel, inTrueColor: Bool) -> String {
    if inTrueColor { return "2;\(pixel.red);\(pixel.green);\(pixel.blue)" }
    return "5;\(paletteIndex(of: pixel))"
  }

  /// The closest of a terminal's 256 colours.
  private static func paletteIndex(of pixel: Pixel) -> Int {
    // Colours 232 to 255 are the greys 8, 18 and so on.
    let spread = max(pixel.red, pixel.green, pixel.blue) - min(pixel.red, pixel.green, pixel.blue)
    let isGrey = spread < 24
    if isGrey, (4...243).contains(pixel.green) { return 232 + (pixel.green - 4) / 10 }

    // Colours 16 to 231 are a cube with the levels 0, 95, 135, 175, 215 and 255.
    let index = pixel.cubeIndex { channel in
      channel < 48 ? 0 : max((channel - 35) / 40, 1)
    }
    return 16 + index
  }

  // MARK: Sixels

  private static let bandHeight: Int = 6
  /// The 4 by 4 Bayer matrix of ordered dithering, row by row.
  private static let ditherThresholds: [Int] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5]

  /// In bands six pixels high, each painted once for every colour that it has, from an even palette of 216.
  var sixels: String {
    var text = "\u{1B}Pq\"1;1;\(width);\(height)" + Self.sixelPalette
    for top in stride(from: 0, to: height, by: Self.bandHeight) {
      text += sixelBand(startingAt: top)
    }
    return text + "\u{1B}\\\n"
  }

  /// Defines the colours of the cube, with their channels as percentages.
  private static var sixelPalette: String {
    var text = ""
    for color in 0..<216 {
      let red = color / 36 * 20
      let green = color / 6 % 6 * 20
      let blue = color % 6 * 20
      text += "#\(color);2;\(red);\(green);\(blue)"
    }
    return text
  }

  private func sixelBand(startingAt top: Int) -> String {
    // A character is one column of the band: "?" plus a bit for each pixel to paint.
    let blankLayer = Array(repeating: UInt8(ascii: "?"), count: width)
    var layers: [Int: [UInt8]] = [:]
    for y in top..<min(top + Self.bandHeight, height) {
      for x in 0..<width {
        let color = ditheredColor(x: x, y: y)
        layers[color, default: blankLayer][x] += 1 << (y - top)
      }
    }

    // "$" goes back to the start of the band, and "-" on to the next band.
    var text = ""
    for (color, layer) in layers.sorted(by: { $0.key < $1.key }) {
      text += "#\(color)\(String(decoding: layer, as: UTF8.self))$"
    }
    return text + "-"
  }

  private func ditheredColor(x: Int, y: Int) -> Int {
    let levelStep = 255 / 5
    let threshold = Self.ditherThresholds[y % 4 * 4 + x % 4]
    let offset = threshold * levelStep / 16
    return pixel(x: x, y: y).cubeIndex { ($0 + offset) / levelStep }
  }
}
