import Books
import Platform

/// A first pass over a folder's notes, which finds those that are books. It keeps no note in memory.
///
/// Two questions need the whole folder. An author who signs a blog's other posts is the blogger, and wrote none of its
/// books. And a note that is too broken to show what it is counts as a book if most notes beside it are books.
struct NoteSurvey {
  /// What the first pass keeps of a note.
  private struct Summary {
    let path: String
    let kind: Note.Kind
    let isFaulty: Bool
    /// The author of a post.
    let byline: String?
    let isAmongPosts: Bool
  }

  /// So many ordinary posts, all by one author, are the blogger's.
  private static let fewestPostsOfBlogger: Int = 3

  /// The paths of the notes on books, and of the faulty notes that may be.
  private(set) var books: [String] = []
  private(set) var tomlNotes: [String] = []
  private(set) var ownCount: Int = 0
  /// The notes that are no books, with those that have no front matter.
  private(set) var otherCount: Int = 0
  /// Some of those that have something of a book.
  private(set) var doubtful: [String] = []
  /// Their names, folded.
  private(set) var bloggers: Set<String> = []

  private let folder: NoteFolder
  private let folderName: String
  private let encoding: String?
  private let plain: PlainJSON
  private var homes: [String: NoteHome] = [:]

  init(of folder: NoteFolder, options: ReadOptions, plain: PlainJSON) {
    self.folder = folder
    self.plain = plain
    folderName = Path.name(of: Path.absolute(folder.path))
    encoding = options.encoding
    for subfolder in Set(folder.notes.map(Path.folder(of:))) {
      homes[subfolder] = NoteHome(of: Path.join(folder.path, subfolder))
    }

    var summaries: [Summary] = []
    for path in folder.notes {
      if let summary = summarize(path) {
        summaries.append(summary)
      }
    }
    findBloggers(among: summaries)
    chooseBooks(among: summaries)
  }

  /// Reads a note. Nil if it has no YAML front matter.
  func note(at path: String) throws -> Note? { note(try text(at: path), at: path) }

  private func text(at path: String) throws -> NoteText {
    try NoteText(.file(Path.join(folder.path, path)), encoding: encoding)
  }

  private func note(_ text: NoteText, at path: String) -> Note? {
    let folders = [folderName] + path.split(separator: "/").dropLast().map(String.init)
    let home = homes[Path.folder(of: path)] ?? NoteHome()
    return Note(text, path: path, folders: folders, home: home, plain: plain)
  }

  private mutating func summarize(_ path: String) -> Summary? {
    // A file that cannot be opened may be any book's.
    guard let text = try? text(at: path) else {
      return Summary(path: path, kind: .doubtful, isFaulty: true, byline: nil, isAmongPosts: false)
    }
    guard let note = note(text, at: path) else {
      if text.frontMatter == .toml {
        tomlNotes.append(path)
      } else {
        otherCount += 1
      }
      return nil
    }
    let byline = note.isPost ? note.byline : nil
    return Summary(
      path: path, kind: note.kind, isFaulty: note.fault != nil, byline: byline, isAmongPosts: note.isAmongPosts)
  }

  private mutating func findBloggers(among summaries: [Summary]) {
    bloggers = Set(homes.values.flatMap(\.owners))
    for summary in summaries where !summary.isFaulty && (summary.kind == .unknown || summary.kind == .other) {
      if let byline = summary.byline {
        bloggers.insert(byline)
      }
    }

    let bylines = summaries.filter(\.isAmongPosts).compactMap(\.byline)
    if bylines.count >= Self.fewestPostsOfBlogger, Set(bylines).count == 1 {
      bloggers.formUnion(bylines)
    }
  }

  private mutating func chooseBooks(among summaries: [Summary]) {
    // For each folder, how many more of its sound notes are books than are not.
    var leadOfBooks: [String: Int] = [:]
    for summary in summaries where !summary.isFaulty {
      leadOfBooks[Path.folder(of: summary.path), default: 0] += isBook(summary) ? 1 : -1
    }

    for summary in summaries {
      let isAmongBooks = leadOfBooks[Path.folder(of: summary.path), default: 0] > 0
      let mayBeBook = summary.kind == .doubtful || (summary.kind == .unknown && isAmongBooks && !isByBlogger(summary))
      if summary.kind == .own {
        ownCount += 1
      } else if isBook(summary) || (summary.isFaulty && mayBeBook) {
        books.append(summary.path)
      } else {
        otherCount += 1
        if mayBeBook {
          doubtful.append(summary.path)
        }
      }
    }
  }

  private func isBook(_ summary: Summary) -> Bool {
    summary.kind == .book || (summary.kind == .bookUnlessByBlogger && !isByBlogger(summary))
  }

  private func isByBlogger(_ summary: Summary) -> Bool { summary.byline.map(bloggers.contains) == true }
}
