import Books
import Collage
import FoundationEssentials
import Imaging

/// A way to draw a picture in a terminal.
enum PictureProtocol: String, CaseIterable {
  case kitty, iterm, sixel
  /// Two coloured pixels a character.
  case blocks
  case never

  /// Judged by the environment: asking the terminal would cost a wait, and swallow keys typed ahead.
  init(detectingOn terminal: Terminal) {
    let name = environment("TERM") ?? ""
    let program = environment("TERM_PROGRAM") ?? environment("LC_TERMINAL") ?? ""
    let hasManyColors = Self.hasTrueColor || name.hasSuffix("256color")
    if !terminal.hasColor {
      self = .never
    } else if environment("TMUX") != nil || name.hasPrefix("screen") || name.hasPrefix("tmux") {
      self = hasManyColors ? .blocks : .never
    } else if ["xterm-kitty", "xterm-ghostty"].contains(name) {
      self = .kitty
    } else if ["iTerm.app", "iTerm2", "WezTerm", "mintty"].contains(program) {
      self = .iterm
    } else if ["foot", "mlterm", "contour"].contains(where: name.hasPrefix) {
      self = .sixel
    } else {
      self = hasManyColors ? .blocks : .never
    }
  }

  /// What draws a book's cover and moves to the line below. Empty if the cover cannot be read.
  func drawing(of book: Book, columns: Int) throws -> String {
    let (width, height) = self == .blocks ? (min(columns, 28), 36) : (min(columns * 8, 240), 320)
    guard self != .never, book.cover != nil else { return "" }
    let cover = try CoverPicture(of: book, width: width, height: height)
    guard !cover.isGenerated else { return "" }
    let pixels = Pixels(rgb: cover.bitmap.rgb, width: cover.bitmap.width, height: cover.bitmap.height)
    return switch self {
    case .kitty: Self.kitty(try cover.bitmap.png())
    case .iterm: Self.iterm(try cover.bitmap.png())
    case .sixel: pixels.sixels
    case .blocks, .never: pixels.halfBlocks(inTrueColor: Self.hasTrueColor)
    }
  }

  private static var hasTrueColor: Bool { ["truecolor", "24bit"].contains(environment("COLORTERM")) }

  /// Kitty takes a file in pieces of at most 4096 characters; `q=2` keeps it from answering.
  private static func kitty(_ png: [UInt8]) -> String {
    stride(from: 0, to: png.count, by: 3072).map { start in
      let end = min(start + 3072, png.count)
      let keys = (start == 0 ? "a=T,f=100,q=2," : "") + (end < png.count ? "m=1" : "m=0")
      return "\u{1B}_G\(keys);\(Data(png[start..<end]).base64EncodedString())\u{1B}\\"
    }.joined() + "\n"
  }

  private static func iterm(_ png: [UInt8]) -> String {
    "\u{1B}]1337;File=inline=1;size=\(png.count):\(Data(png).base64EncodedString())\u{7}\n"
  }
}
