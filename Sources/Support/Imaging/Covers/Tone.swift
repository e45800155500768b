import Platform

/// The characteristic colours of a cover.
///
/// For a white cover with a red title, the ground is white, the accent is red, and the vividness is the small share of
/// the cover that the title takes up.
package struct Tone: Sendable {
  /// The mean of the strongest band of hues.
  package let accent: OKLab
  /// The share of the cover that has those hues.
  package let vividness: Double
  /// The commonest colour.
  package let ground: OKLab

  /// A pixel with no more chroma than this counts as grey.
  private static let greatestGreyChroma: Double = 0.04
  /// Colours this near in OKLab count as one when the ground is chosen.
  private static let groundRadius: Double = 0.07
  private static let degreesPerBin: Double = 10
  private static let binCount: Int = 36
  private static let binsPerBand: Int = 4

  package init(of colors: [Color]) {
    let pixels = colors.map(OKLab.init)
    let band = Self.strongestBand(of: pixels)
    accent = band.mean
    vividness = Double(band.count) / Double(max(1, pixels.count))
    ground = OKLab.commonest(of: pixels, radius: Self.groundRadius)
  }

  /// The sums for the forty degrees of hue that have the most chroma in all.
  private static func strongestBand(of pixels: [OKLab]) -> HueSums {
    var bins = [HueSums](repeating: HueSums(), count: binCount)
    for pixel in pixels where pixel.chroma > greatestGreyChroma {
      let index = Int(pixel.hue / degreesPerBin) % binCount
      bins[index].add(pixel)
    }

    let bands = bins.indices.map { firstBin in
      var band = HueSums()
      for index in firstBin..<(firstBin + binsPerBand) {
        band.add(bins[index % binCount])
      }
      return band
    }
    return bands.best(by: \.chroma) ?? HueSums()
  }
}

/// Sums over the pixels in a range of hues. A pixel's weight is the square of its chroma, so vivid ones count most.
private struct HueSums {
  var count: Int = 0
  var chroma: Double = 0
  var weight: Double = 0
  var weightedCoordinates: SIMD3<Double> = .zero

  /// Black if there are no pixels.
  var mean: OKLab { OKLab(coordinates: weightedCoordinates / max(weight, 1e-9)) }

  mutating func add(_ pixel: OKLab) {
    let pixelWeight = pixel.chroma * pixel.chroma
    count += 1
    chroma += pixel.chroma
    weight += pixelWeight
    weightedCoordinates += pixel.coordinates * pixelWeight
  }

  mutating func add(_ other: HueSums) {
    count += other.count
    chroma += other.chroma
    weight += other.weight
    weightedCoordinates += other.weightedCoordinates
  }
}
