import CPango

/// Draws shapes on a bitmap through Cairo. Use each pen on one thread.
///
/// Shapes are added to a path, which the next `fill` or `stroke` paints and clears:
///
///     Pen(on: bitmap).circle((50, 50), radius: 20).fill(.white)
package final class Pen {
  package typealias Point = (x: Double, y: Double)

  let cairo: OpaquePointer?
  /// Keeps alive the pixels that Cairo draws on.
  private let bitmap: Bitmap

  /// One unit of the pen's coordinates is `scale` pixels.
  package init(on bitmap: Bitmap, scale: Double = 1) {
    self.bitmap = bitmap
    let surface = Self.surface(of: bitmap)
    cairo = cairo_create(surface)
    cairo_surface_destroy(surface)
    cairo_scale(cairo, scale, scale)
  }

  deinit { cairo_destroy(cairo) }

  // Each of these adds to the shape that the next `fill` or `stroke` paints.

  @discardableResult
  package func rectangle(_ rect: Rect) -> Pen {
    cairo_rectangle(cairo, rect.x, rect.y, rect.width, rect.height)
    return self
  }

  @discardableResult
  package func rectangle(_ rect: Rect, radius: Double) -> Pen {
    let inner = rect.inset(x: radius, y: radius)
    cairo_new_sub_path(cairo)
    // Clockwise from the bottom right, since Cairo's angles start at three o'clock.
    let centers: [Point] = [(inner.maxX, inner.maxY), (inner.x, inner.maxY), (inner.x, inner.y), (inner.maxX, inner.y)]
    for (quarter, center) in centers.enumerated() {
      let startAngle = Double(quarter) * .pi / 2
      let endAngle = Double(quarter + 1) * .pi / 2
      cairo_arc(cairo, center.x, center.y, radius, startAngle, endAngle)
    }
    cairo_close_path(cairo)
    return self
  }

  @discardableResult
  package func circle(_ center: Point, radius: Double) -> Pen {
    cairo_new_sub_path(cairo)
    cairo_arc(cairo, center.x, center.y, radius, 0, 2 * .pi)
    return self
  }

  /// A slice of a circle, in turns clockwise from three o'clock.
  @discardableResult
  package func sector(_ center: Point, radius: Double, from start: Double, to end: Double) -> Pen {
    cairo_move_to(cairo, center.x, center.y)
    cairo_arc(cairo, center.x, center.y, radius, start * 2 * .pi, end * 2 * .pi)
    cairo_close_path(cairo)
    return self
  }

  @discardableResult
  package func polygon(_ points: [Point]) -> Pen {
    cairo_new_sub_path(cairo)
    for point in points {
      cairo_line_to(cairo, point.x, point.y)
    }
    cairo_close_path(cairo)
    return self
  }

  package func fill(_ color: Color, opacity: Double = 1) {
    use(color, opacity: opacity)
    cairo_fill(cairo)
  }

  package func stroke(_ color: Color, width: Double, opacity: Double = 1) {
    use(color, opacity: opacity)
    cairo_set_line_width(cairo, width)
    cairo_stroke(cairo)
  }

  /// Fills with one colour whose opacity changes along a line. Each stop's place runs from 0 to 1.
  package func fill(_ color: Color, from start: Point, to end: Point, stops: [(place: Double, opacity: Double)]) {
    let gradient = cairo_pattern_create_linear(start.x, start.y, end.x, end.y)
    defer { cairo_pattern_destroy(gradient) }
    for stop in stops {
      cairo_pattern_add_color_stop_rgba(gradient, stop.place, color.red, color.green, color.blue, stop.opacity)
    }
    cairo_set_source(cairo, gradient)
    cairo_fill(cairo)
  }

  /// Fills with a bitmap whose top left corner lies at `origin`, a pixel to each unit.
  package func fill(with image: Bitmap, at origin: Point) {
    let surface = Self.surface(of: image)
    defer { cairo_surface_destroy(surface) }
    cairo_set_source_surface(cairo, surface, origin.x, origin.y)
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD)
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_BILINEAR)
    cairo_fill(cairo)
    // Replacing the source releases Cairo's reference to the image's pixels.
    use(.black)
  }

  /// Turns what `draw` paints clockwise.
  package func turned(by degrees: Double, about center: Point, _ draw: () -> Void) {
    cairo_save(cairo)
    defer { cairo_restore(cairo) }
    cairo_translate(cairo, center.x, center.y)
    cairo_rotate(cairo, radians(degrees))
    cairo_translate(cairo, -center.x, -center.y)
    draw()
  }

  /// Keeps what `draw` paints inside `rect`.
  package func clipped(to rect: Rect, _ draw: () -> Void) {
    cairo_save(cairo)
    defer { cairo_restore(cairo) }
    rectangle(rect)
    cairo_clip(cairo)
    draw()
  }

  private static func surface(of bitmap: Bitmap) -> OpaquePointer? {
    let bytes = UnsafeMutableRawPointer(bitmap.row(0)).assumingMemoryBound(to: UInt8.self)
    return cairo_image_surface_create_for_data(
      bytes, CAIRO_FORMAT_RGB24, Int32(bitmap.width), Int32(bitmap.height), Int32(bitmap.bytesPerRow))
  }

  /// Sets the colour that is painted next.
  func use(_ color: Color, opacity: Double = 1) {
    cairo_set_source_rgba(cairo, color.red, color.green, color.blue, opacity)
  }
}
