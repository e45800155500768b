import Books
import Platform

/// The Markdown notes under one folder, which together are one list.
package struct NoteFolder: Sendable {
  private static let noteExtensions: Set<String> = ["md", "markdown", "mdx"]

  /// The folder as the reader named it.
  package let path: String
  /// The paths of the notes and of the pictures, from the folder and in order.
  private(set) var notes: [String]
  private let pictures: [String]
  private let picturesByName: [String: [String]]

  /// The paths of `notes` and `pictures` start with `path`.
  package init(path: String, notes: [String], pictures: [String]) {
    func fromFolder(_ file: String) -> String {
      let rest = file.utf8.dropFirst(path.utf8.count).drop { $0 == UInt8(ascii: "/") }
      return String(decoding: rest, as: UTF8.self)
    }
    self.path = path
    self.notes = notes.map(fromFolder).sorted()
    self.pictures = pictures.map(fromFolder).sorted()
    picturesByName = Dictionary(grouping: self.pictures, by: Path.name(of:))
  }

  package static func isNote(_ name: String) -> Bool { noteExtensions.contains(Path.fileExtension(of: name)) }

  package var isEmpty: Bool { notes.isEmpty }

  /// Whether the folder is part of a vault or of a site, whose other files are its own workings and no lists.
  package var isInVaultOrSite: Bool { NoteHome(of: path).kind != .unknown }

  /// Whether any note starts with properties, which a README does not.
  package var hasFrontMatter: Bool {
    notes.contains { note in
      guard let text = try? NoteText(.file(Path.join(path, note)), encoding: nil) else { return true }
      return text.frontMatter != .missing
    }
  }

  /// How many notes an import would take for books.
  package var bookCount: Int { NoteSurvey(of: self, options: ReadOptions(), plain: PlainJSON(mapped: [:])).books.count }

  /// When a note was last saved, moved or deleted, in seconds since 1970.
  package var saved: Int? {
    let paths = Set(notes + notes.map(Path.folder(of:)) + ["."])
    return paths.compactMap { Files.status(Path.join(path, $0))?.st_mtim.tv_sec }.max()
  }

  /// Changes with any note or picture. Names, sizes and times stand in for the contents, so no note is opened.
  package var digest: String {
    var hash = SHA256()
    for file in notes + pictures {
      guard let status = Files.status(Path.join(path, file)) else { continue }
      hash.update("\(file)\n\(status.st_size) \(status.st_mtim.tv_sec) \(status.st_mtim.tv_nsec)\n")
    }
    // Whether a note's text is private depends on where it lies.
    for folder in Set(notes.map(Path.folder(of:))).sorted() {
      hash.update("\(NoteHome(of: Path.join(path, folder)).kind)\n")
    }
    return hash.hex
  }

  /// Leaves out the notes under another folder.
  package mutating func removeNotes(under folder: String) {
    guard Path.isInside(folder, folder: path) else { return }
    notes.removeAll { [path] in Path.isInside(Path.join(path, $0), folder: folder) }
  }

  /// The path from the folder to the picture that a note names.
  ///
  /// A note may give the way from itself, from the top of its vault or site, or just the name, as Obsidian does. So
  /// `/img/emma.jpg` finds `static/img/emma.jpg`, unless another picture fits as well.
  func pathOfPicture(_ written: String, namedIn note: String) -> String {
    let steps = written.split(separator: "/").filter { $0 != "." }
    let noteFolder = Path.folder(of: note)
    let way = steps.joined(separator: "/")
    let besideNote = noteFolder == "." ? way : Path.join(noteFolder, way)

    let candidates = picturesByName[Path.name(of: written)] ?? []
    if candidates.contains(besideNote) || steps.contains("..") { return besideNote }
    if candidates.contains(way) { return way }

    let fitting = candidates.filter { $0.hasSuffix("/" + way) || way.hasSuffix("/" + $0) }
    guard fitting.count == 1, let picture = fitting.first else { return besideNote }
    return picture
  }
}
