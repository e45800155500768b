import Books
import Platform

/// Reads Markdown notes that have YAML front matter, each of which is one entry.
///
/// `NoteSurvey` chooses the notes of a folder that are books, by `Note.kind`. `NoteEntry` makes the cells of each.
struct NoteReader {
  typealias Emit = (ImportEvent) throws -> Void

  /// The most notes that a message names.
  private static let mostNamed: Int = 3
  private static let adviceOnBooks: String = "the property `type: book` makes a note one"

  private let collector: Collector
  private let options: ReadOptions
  private let plain: PlainJSON

  init(name: String, options: ReadOptions, emit: @escaping Emit) throws {
    self.options = options
    collector = try Collector(name: name, options: options, emit: emit)
    plain = PlainJSON(mapped: collector.mappedColumns)
  }

  func read(_ folder: NoteFolder) throws {
    guard folder.notes.count <= Limits.notes else {
      throw Refusal("the folder has more than \(Limits.notes.grouped) notes; name the folder in it that has the books")
    }
    let survey = NoteSurvey(of: folder, options: options, plain: plain)
    let remarks = Self.remarks(on: survey)
    guard !survey.books.isEmpty || survey.ownCount > 0 else {
      let reasons = ["no note here is a book", Self.tomlWarning(of: survey) ?? Self.adviceOnBooks]
      throw Refusal(reasons.joined(separator: "; "))
    }

    try collector.detect(Detection(format: Format.markdown.name, source: nil))
    for path in survey.books {
      do {
        guard let note = try survey.note(at: path) else { continue }
        try add(note, bloggers: survey.bloggers) { folder.pathOfPicture($0, namedIn: path) }
      } catch let error as FileError where error.path == Path.join(folder.path, path) {
        try collector.reject("\(error)", at: .note(path, line: nil), text: "")
      }
    }

    for remark in remarks {
      try collector.send(.note(remark))
    }
    if let warning = Self.tomlWarning(of: survey) {
      try collector.send(.warning(warning))
    }
    try finish()
  }

  /// Reads a note that the reader named, which is therefore a book unless it is plainly something else.
  func read(_ stream: TextStream, of input: ImportInput) throws {
    var home = NoteHome()
    var folders: [String] = []
    if case .file(let path) = input.origin {
      home = NoteHome(of: Path.folder(of: path))
      folders = [Path.name(of: Path.absolute(Path.folder(of: path)))]
    }

    let text = try NoteText(stream)
    guard let note = Note(text, path: Path.name(of: input.name), folders: folders, home: home, plain: plain) else {
      if text.frontMatter == .toml { throw Refusal("its front matter is TOML (+++), and only YAML (---) is read") }
      throw Refusal("the note has no front matter between lines of ---")
    }
    if let fault = note.fault { throw Refusal(fault.reason, at: fault.line.map(Place.line)) }
    let kind = note.kind
    let isUnknown = kind == .unknown && (note.isPost || note.byline == nil)
    guard kind != .other, !isUnknown else { throw Refusal("this note is not about a book; \(Self.adviceOnBooks)") }

    try collector.detect(Detection(format: Format.markdown.name, source: nil))
    if kind == .own {
      try collector.send(.note(Self.remark(onOwnNotes: 1)))
    } else {
      try add(note, bloggers: home.owners) { $0 }
    }
    try finish()
  }

  private func add(_ note: Note, bloggers: Set<String>, pathOfPicture: (String) -> String) throws {
    if let fault = note.fault {
      try collector.reject(fault.reason, at: .note(note.path, line: fault.line), text: note.yaml.stripped)
      return
    }
    let place = Place.note(note.path, line: nil)
    if let notice = note.text.encodingNotice {
      try collector.warn(notice, at: place)
    }

    let isByBlogger = note.isPost && note.byline.map(bloggers.contains) == true
    let entry = NoteEntry(note, isByBlogger: isByBlogger, plain: plain, mapped: collector.mappedColumns)
    let (cells, style) = entry.cells(pathOfPicture: pathOfPicture)
    if collector.headings.count < Limits.columns {
      collector.headings.formUnion(entry.extraHeadings)
    }
    try collector.add(cells, style: style, at: place, text: note.yaml.stripped)
  }

  private func finish() throws {
    collector.headings.formUnion(plain.keys.union([NoteEntry.textKey]))
    try collector.finish(notice: nil)
  }

  // MARK: What was passed over

  private static func remarks(on survey: NoteSurvey) -> [String] {
    var remarks: [String] = []
    if survey.otherCount > 0 {
      remarks.append("Passed over (not books): \(survey.otherCount.counting("note"))")
    }
    if !survey.doubtful.isEmpty {
      remarks.append("Too little shows that these are books: \(list(survey.doubtful)); \(adviceOnBooks)")
    }
    if survey.ownCount > 0 {
      remarks.append(remark(onOwnNotes: survey.ownCount))
    }
    return remarks
  }

  private static func remark(onOwnNotes count: Int) -> String {
    "Passed over (written by shelfie's export): \(count.counting("note"))"
  }

  private static func tomlWarning(of survey: NoteSurvey) -> String? {
    guard !survey.tomlNotes.isEmpty else { return nil }
    let count = survey.tomlNotes.count.counting("note")
    return "TOML front matter (+++) is not read, which leaves out \(count): \(list(survey.tomlNotes))"
  }

  private static func list(_ paths: [String]) -> String {
    let named = paths.prefix(mostNamed).joined(separator: ", ")
    guard paths.count > mostNamed else { return named }
    return "\(named) and \((paths.count - mostNamed).grouped) more"
  }
}
