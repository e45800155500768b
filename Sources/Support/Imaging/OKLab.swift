import Glibc

/// A colour in Björn Ottosson's OKLab space, where equal distances look about equally different.
package struct OKLab: Hashable, Sendable {
  /// Lightness from 0 to 1, then the green-red and the blue-yellow axis.
  package var coordinates: SIMD3<Double>

  package init(coordinates: SIMD3<Double>) { self.coordinates = coordinates }

  /// `hue` is in degrees.
  package init(lightness: Double, chroma: Double, hue: Double) {
    coordinates = [lightness, chroma * cos(radians(hue)), chroma * sin(radians(hue))]
  }

  package init(_ color: Color) {
    // The responses of the eye's cones to long, medium and short waves.
    let light = color.linear
    let long = cbrt((light * [0.4122214708, 0.5363325363, 0.0514459929]).sum())
    let medium = cbrt((light * [0.2119034982, 0.6806995451, 0.1073969566]).sum())
    let short = cbrt((light * [0.0883024619, 0.2817188376, 0.6299787005]).sum())
    let cones = SIMD3(long, medium, short)

    coordinates = SIMD3(
      (cones * [0.2104542553, 0.7936177850, -0.0040720468]).sum(),
      (cones * [1.9779984951, -2.4285922050, 0.4505937099]).sum(),
      (cones * [0.0259040371, 0.7827717662, -0.8086757660]).sum())
  }

  package var lightness: Double { coordinates.x }
  package var chroma: Double { (coordinates.y * coordinates.y + coordinates.z * coordinates.z).squareRoot() }

  /// In degrees, from 0 to under 360.
  package var hue: Double {
    let degrees = atan2(coordinates.z, coordinates.y) * 180 / .pi
    return (degrees + 360).truncatingRemainder(dividingBy: 360)
  }

  /// The colour in sRGB. One that a screen cannot show loses chroma until it can, and so keeps its hue and lightness.
  package var color: Color {
    let mostSteps = 40
    let chromaKeptPerStep = 0.94
    var faded = self
    for _ in 0..<mostSteps where faded.isOutOfGamut {
      faded.coordinates *= [1, chromaKeptPerStep, chromaKeptPerStep]
    }

    let light = faded.linear.clamped(lowerBound: .zero, upperBound: .one)
    return Color(
      red: Color.channel(forLight: light.x),
      green: Color.channel(forLight: light.y),
      blue: Color.channel(forLight: light.z))
  }

  /// The mean of the largest group of colours that lie within `radius` of one of them.
  package static func commonest(of colors: [OKLab], radius: Double) -> OKLab {
    // In a sum of points, the fourth lane, `w`, counts them.
    let points = colors.map { SIMD4<Float>(SIMD3<Float>($0.coordinates), 0) }
    let countOfOne = SIMD4<Float>(0, 0, 0, 1)
    let squaredRadius = Float(radius * radius)

    // A large group holds one of every seventh colour, so the others need not be tried as its middle.
    var largest: SIMD4<Float> = .zero
    for middle in stride(from: 0, to: points.count, by: 7) {
      var group: SIMD4<Float> = .zero
      for point in points {
        let offset = point - points[middle]
        if (offset * offset).sum() <= squaredRadius {
          group += point + countOfOne
        }
      }
      if group.w > largest.w {
        largest = group
      }
    }

    let sum = SIMD3(Double(largest.x), Double(largest.y), Double(largest.z))
    return OKLab(coordinates: sum / Double(max(1, largest.w)))
  }

  /// Whether sRGB cannot show the colour, with a little room for errors of rounding.
  private var isOutOfGamut: Bool { linear.min() < -0.002 || linear.max() > 1.002 }

  /// The amounts of red, green and blue light.
  private var linear: SIMD3<Double> {
    let roots = SIMD3(
      (coordinates * [1, 0.3963377774, 0.2158037573]).sum(),
      (coordinates * [1, -0.1055613458, -0.0638541728]).sum(),
      (coordinates * [1, -0.0894841775, -1.2914855480]).sum())
    let cones = roots * roots * roots
    return SIMD3(
      (cones * [4.0767416621, -3.3077115913, 0.2309699292]).sum(),
      (cones * [-1.2684380046, 2.6097574011, -0.3413193965]).sum(),
      (cones * [-0.0041960863, -0.7034186147, 1.7076147010]).sum())
  }
}
