import Books
import Imaging

/// All that a picture shows, as values. Layouts make scenes, and `ScenePainter` alone draws them.
///
/// A grid of two books under a title is a panel for the background, two texts and two covers. Since a scene is only
/// values, tests can check its geometry, and `Artwork` can see that a file is up to date, without painting anything.
struct Scene: Encodable, Sendable {
  /// One thing to paint.
  enum Element: Encodable, Sendable {
    case panel(Panel)
    case cover(Cover)
    case spine(Spine)
    case text(Lettering)
    case stars(Stars)
  }

  /// A coloured rectangle: a background, a band, a rule or a shelf.
  struct Panel: Encodable, Sendable {
    /// How the rectangle is painted.
    enum Fill: Encodable, Sendable {
      case flat(radius: Double)
      /// Fades downward to another colour.
      case fade(to: Color)
      /// Lit by another colour around a point.
      case glow(Color, x: Double, y: Double, radius: Double)
      /// Flat, with a shadow on what lies beneath.
      case raised
      /// A shelf seen from the front.
      case board
    }

    let rect: Rect
    let color: Color
    let fill: Fill
  }

  /// The front of a book, real or generated.
  struct Cover: Encodable, Sendable {
    /// How the image is presented.
    enum Finish: Encodable, Sendable {
      /// The image alone, with a soft shadow beside it and perhaps a hairline around it.
      case plain(shadow: Double, blur: Double, drop: Double, hairline: Color?)
      /// Like a real book, with round corners, a hinge and shadows. It overlaps no other cover.
      case object
      /// Like `object`, but it may be turned, and may lie on the covers before it.
      case loose
      /// Like `loose`, but without shadows, which a dark background would hide.
      case flat
    }

    let book: CollageBook
    /// Its place before it is turned.
    let rect: PixelRect
    /// Degrees clockwise.
    var turn: Double = 0
    var finish: Finish = .object
    /// Whether the book has a better place in the same picture.
    var isRepeat: Bool = false
  }

  /// The back edge of a book, with its title along it.
  struct Spine: Encodable, Sendable {
    /// Whether the book is upright or lies flat.
    enum Pose: Encodable, Sendable {
      case standing, lying
      /// Standing, without lettering: an ornament.
      case blank
    }

    let book: CollageBook
    let rect: PixelRect
    let pose: Pose
    let color: Color
  }

  /// The stars that a rating has earned, from the left of `rect`, each as wide as `rect` is high.
  struct Stars: Encodable, Sendable {
    let rect: Rect
    let rating: Rating
    let color: Color
  }

  /// A book, and the part of the canvas that shows it.
  struct Place {
    let book: CollageBook
    let rect: PixelRect
  }

  let size: PixelSize
  /// The pixels in one unit. Covers and spines are placed in pixels, and all else in units.
  let unit: Double
  /// The theme's name.
  let theme: String
  /// From back to front.
  let elements: [Element]
  /// Where the picture differs from what was asked, and why.
  let remarks: [String]

  var covers: [Cover] { elements.compactMap(\.cover) }
  var spines: [Spine] { elements.compactMap(\.spine) }
  var texts: [Lettering] { elements.compactMap(\.text) }

  /// The books that a viewer can identify. Repeated covers and blank spines are left out.
  var places: [Place] {
    elements.compactMap { element in
      switch element {
      case .cover(let cover) where !cover.isRepeat:
        let visible = Rect(cover.rect).intersection(Rect(size))
        return Place(book: cover.book, rect: visible.snapped)
      case .spine(let spine) where spine.pose != .blank:
        return Place(book: spine.book, rect: spine.rect)
      default:
        return nil
      }
    }
  }
}

extension Scene.Element {
  var cover: Scene.Cover? {
    guard case .cover(let cover) = self else { return nil }
    return cover
  }

  var spine: Scene.Spine? {
    guard case .spine(let spine) = self else { return nil }
    return spine
  }

  var text: Lettering? {
    guard case .text(let text) = self else { return nil }
    return text
  }
}
