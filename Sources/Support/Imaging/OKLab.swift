import Glibc

/// A colour in Björn Ottosson's OKLab space, where equal distances look about equally different.
package struct OKLab: Hashable, Sendable {
  /// Lightness from 0 to 1, then the green-red and the blue-yellow axis.
  package var coordinates: SIMD3<Double>

  package init(coordinates: SIMD3<Double>) { self.coordinates = coordinates }

  /// `hue` is in degrees.
  package init(lightness: Double, chroma: Double, hue: Double) {
    coordinates = [lightness, chroma * cos(hue * .pi / 180), chroma * sin(hue * .pi / 180)]
  }

  package init(_ color: Color) {
    let light = color.linear
    let l = cbrt((light * [0.4122214708, 0.5363325363, 0.0514459929]).sum())
    let m = cbrt((light * [0.2119034982, 0.6806995451, 0.1073969566]).sum())
    let s = cbrt((light * [0.0883024619, 0.2817188376, 0.6299787005]).sum())
    let cones = SIMD3(l, m, s)
    coordinates = SIMD3(
      (cones * [0.2104542553, 0.7936177850, -0.0040720468]).sum(),
      (cones * [1.9779984951, -2.4285922050, 0.4505937099]).sum(),
      (cones * [0.0259040371, 0.7827717662, -0.8086757660]).sum())
  }

  package var lightness: Double { coordinates.x }
  package var chroma: Double { (coordinates.y * coordinates.y + coordinates.z * coordinates.z).squareRoot() }

  /// In degrees, from 0 to under 360.
  package var hue: Double {
    (atan2(coordinates.z, coordinates.y) * 180 / .pi + 360).truncatingRemainder(dividingBy: 360)
  }

  /// A colour that a screen cannot show loses chroma until it can, and so keeps its hue and lightness.
  package var color: Color {
    var fading = self
    for _ in 0..<40 where fading.linear.min() < -0.002 || fading.linear.max() > 1.002 {
      fading.coordinates *= [1, 0.94, 0.94]
    }
    let light = fading.linear.clamped(lowerBound: .zero, upperBound: .one)
    func encoded(_ light: Double) -> Double { light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055 }
    return Color(red: encoded(light.x), green: encoded(light.y), blue: encoded(light.z))
  }

  /// The mean of the largest group of colours that lie within `radius` of one of them.
  package static func commonest(of colors: [OKLab], radius: Double) -> OKLab {
    let points = colors.map { SIMD4<Float>(SIMD3<Float>($0.coordinates), 0) }
    let reach = Float(radius * radius)
    var best: SIMD4<Float> = .zero
    // A large group holds one of every seventh colour, so the others need not be tried as its middle.
    for index in stride(from: 0, to: points.count, by: 7) {
      var sum: SIMD4<Float> = .zero
      for point in points {
        let apart = point - points[index]
        if (apart * apart).sum() <= reach { sum += point + SIMD4(0, 0, 0, 1) }
      }
      if sum.w > best.w { best = sum }
    }
    return OKLab(coordinates: SIMD3(Double(best.x), Double(best.y), Double(best.z)) / Double(max(1, best.w)))
  }

  private var linear: SIMD3<Double> {
    let roots = SIMD3(
      (coordinates * [1, 0.3963377774, 0.2158037573]).sum(), (coordinates * [1, -0.1055613458, -0.0638541728]).sum(),
      (coordinates * [1, -0.0894841775, -1.2914855480]).sum())
    let cones = roots * roots * roots
    return SIMD3(
      (cones * [4.0767416621, -3.3077115913, 0.2309699292]).sum(),
      (cones * [-1.2684380046, 2.6097574011, -0.3413193965]).sum(),
      (cones * [-0.0041960863, -0.7034186147, 1.7076147010]).sum())
  }
}
