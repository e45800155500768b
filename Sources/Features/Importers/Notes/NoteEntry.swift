import Books
import JSON

/// Turns a note on a book into cells. Its keys mean what they mean in JSON, once those that belong to the note itself
/// or to its site are out of the way:
///
///     title: "Review: Emma"          kept as the extra "post title"
///     author: Ann Lee                kept as the extra "post author"
///     layout: post                   dropped
///     book_title: Emma               title
///     book_author: "[[Jane Austen]]" author
struct NoteEntry {
  /// The name by which `--map` takes the text below the front matter.
  static let textKey: String = "text"

  private let note: Note
  private let plain: PlainJSON
  private let mapped: [String: Column]
  /// The members that are about the book.
  private var members: [JSONValue.Member] = []
  /// The members that are kept among the extras, whatever their keys usually mean.
  private var extras: [JSONValue.Member] = []
  private var title: String?

  init(_ note: Note, isByBlogger: Bool, plain: PlainJSON, mapped: [String: Column]) {
    self.note = note
    self.plain = plain
    self.mapped = mapped

    let isPost = note.isPost
    let ofBook = membersOfBook()
    let columnsOfBook = Set(ofBook.map { plain.meaning(of: $0.key) })
    for member in ofBook {
      add(member)
    }

    for member in note.members where !isOfBook(member) {
      let name = member.key.headingKey
      let column = plain.meaning(of: member.key)
      let isReplaced = columnsOfBook.contains(column) && [.title, .authors, .cover].contains(column)
      let isByline = isByBlogger && column == .authors
      let isAboutPost = (isPost || columnsOfBook.contains(.title)) && Self.isAboutPost(member, hasBook: !ofBook.isEmpty)

      if mapped[name] == nil, isReplaced || isByline || isAboutPost {
        extras.append(JSONValue.Member(key: "post " + member.key, value: member.value))
      } else {
        add(member)
      }
    }
    settleTitle(isOfPost: !columnsOfBook.contains(.title))
  }

  /// The cells, sorted by column. `pathOfPicture` finds the file of a cover.
  func cells(pathOfPicture: (String) -> String) -> (cells: [Cell], style: Style) {
    var (cells, style) = plain.cells(of: JSONEntry(value: .object(members)))
    style.prose = .markdown

    for extra in extras {
      let text = extra.value.leaves.joined(separator: ", ").stripped
      guard !text.isEmpty else { continue }
      cells.append(Cell(column: .kept, heading: extra.key, text: text))
    }
    addText(to: &cells, style: &style)

    if let cellOfFolder {
      cells.append(cellOfFolder)
    }
    if note.hasPrivateTagInText {
      cells.append(Cell(column: .tags, heading: "tags", text: "private", isOneItem: true))
    }

    cells = cells.map { cell in
      if cell.column == .cover, !cell.text.includes("://") { return cell.with(text: pathOfPicture(cell.text)) }
      return isPrivateProse(cell) ? cell.moved(to: .notes) : cell
    }
    cells.sort { ($0.column, $0.heading) < ($1.column, $1.heading) }
    return (cells, style)
  }

  /// The headings of the extras that no key of `PlainJSON` accounts for.
  var extraHeadings: [String] { extras.map(\.key) }

  // MARK: The book's own keys

  private func isOfBook(_ member: JSONValue.Member) -> Bool {
    guard mapped[member.key.headingKey] == nil else { return false }
    if member.key.headingKey == "book" { return member.value.isObject || member.value.text?.flag == nil }
    return keyWithoutBook(member.key) != nil
  }

  /// "author" for `book_author` and `bookAuthor`. Nil if the rest of the key means nothing, or is just "id".
  private func keyWithoutBook(_ key: String) -> String? {
    let words = key.headingWordsWithNumbers
    guard words.count > 1, words.first == "book" else { return nil }

    let rest = words.dropFirst().joined(separator: " ")
    if rest == "name" { return "title" }
    let column = plain.meaning(of: rest)
    return column == .unknown || column == .ownID ? nil : rest
  }

  /// What `book:` and the keys such as `book_title` hold.
  private func membersOfBook() -> [JSONValue.Member] {
    var found: [JSONValue.Member] = []
    for member in note.members where isOfBook(member) && !member.value.leaves.isEmpty {
      if let key = keyWithoutBook(member.key) {
        found.append(JSONValue.Member(key: key, value: member.value))
      } else if member.value.isObject {
        found += member.value.members.map { inner in
          JSONValue.Member(key: inner.key == "name" ? "title" : inner.key, value: inner.value)
        }
      } else if note["booktitle"] == .null {
        found.append(JSONValue.Member(key: "title", value: member.value))
      }
    }
    return found
  }

  /// Whether a post's key says something of the post that could be mistaken for the book's.
  private static func isAboutPost(_ member: JSONValue.Member, hasBook: Bool) -> Bool {
    let name = member.key.headingKey
    if name == "series" { return hasBook && member.value.isArray }
    if name == "date", Note.isInFuture(member.value) { return true }
    return keysOfPost.contains(name)
  }

  // MARK: One key

  private mutating func add(_ written: JSONValue.Member) {
    guard !Note.isPlaceholder(written.value) else { return }
    let name = written.key.headingKey
    if Self.groupsOfKeys.contains(name), written.value.isObject {
      for inner in written.value.members {
        add(inner)
      }
      return
    }

    var member = JSONValue.Member(key: written.key, value: WikiLinks.shown(in: written.value))
    if mapped[name] == nil {
      guard !Self.isForSite(member) else { return }
      if Note.keysOfTypes.contains(name) {
        extras.append(member)
        return
      }
      member.key = usualKey(for: member) ?? member.key
    }

    if plain.meaning(of: member.key) == .cover {
      let picture = written.value.isObject ? written.value["image"].text : written.value.leaves.first
      member.value = picture.map { .string(WikiLinks.target(of: $0)) } ?? member.value
    } else if Note.keysOfLabels.contains(name) {
      member.value = .array(labels(in: member.value, areTags: name.hasPrefix("tag")).map(JSONValue.string))
    }
    members.append(member)
  }

  /// Whether the key only tells a program how to show the note.
  private static func isForSite(_ member: JSONValue.Member) -> Bool {
    let name = member.key.headingKey
    if keysForSites.contains(name) || Note.keysThatWithhold.contains(name) { return true }
    guard let text = member.value.text else { return false }
    if name == "status" { return ["draft", "publish", "published"].contains(text.folded) }
    return switchesForSites.contains(name) && text.flag != nil
  }

  /// The usual name of a key that a plugin or a theme has named in its own way.
  private func usualKey(for member: JSONValue.Member) -> String? {
    let text = member.value.text ?? ""
    switch member.key.headingKey {
    case "publish" where text.flag == nil, "released": return "published"
    case "total" where text.isDigits, "totalpage": return "pages"
    case "state" where Shelf(text).status != nil: return "status"
    case "localcover", "localcoverimage": return "cover"
    default: return nil
    }
  }

  /// Tags without their `#`, and without those that only say that the note is about a book.
  private func labels(in value: JSONValue, areTags: Bool) -> [String] {
    var labels = value.leaves
    // Jekyll and Obsidian part the tags of one text by spaces.
    if let text = value.text {
      let hasSpacedTags = areTags && !text.contains(",")
      labels = text.pieces(between: hasSpacedTags ? " " : ",")
    }
    let names = labels.map { String($0.drop { $0 == "#" }) }
    return names.filter { !NoteWords.namesBooks($0) || Shelf($0).status != nil }
  }

  // MARK: The title and the text

  /// Takes the title from the note's heading or its file's name if no key has it, and "Review:" off a post's title.
  private mutating func settleTitle(isOfPost: Bool) {
    let authors = members.filter { plain.meaning(of: $0.key).namesAuthor }.flatMap(\.value.leaves)
    let titled = members.firstIndex { plain.meaning(of: $0.key) == .title && !$0.value.leaves.isEmpty }
    let named = members.firstIndex { $0.key.headingKey == "name" && $0.value.text != nil }

    let found: NoteTitle
    if let index = titled ?? named {
      title = members[index].value.text
      guard isOfPost, let written = title else { return }
      found = NoteTitle(postTitle: written, authors: authors)
      members[index].value = .string(found.title)
    } else {
      // A slug has lost its capitals and its marks, which the heading still has.
      if NoteTitle.isSlug(note.name), let heading = note.heading, Self.repeats(heading, slug: note.name) {
        found = NoteTitle(postTitle: heading, authors: authors)
      } else {
        found = NoteTitle(fileName: note.name, authors: authors)
      }
      members.removeAll { plain.meaning(of: $0.key) == .title }
      members.append(JSONValue.Member(key: "title", value: .string(found.title)))
    }

    title = found.title
    guard let author = found.author, note.isPost || authors.isEmpty else { return }
    // Beside "Review: Emma by Jane Austen", another author is the post's.
    if authors.joined(separator: " ").folded.contains(author.folded.pieces(between: " ").last ?? "") { return }
    members.removeAll { plain.meaning(of: $0.key) == .authors }
    members.append(JSONValue.Member(key: "author", value: .string(author)))
  }

  /// Whether a heading is the title that a slug was made from, or the slug is only a number.
  private static func repeats(_ heading: String, slug: String) -> Bool {
    let slugWords = slug.folded.pieces(between: " ").filter { !$0.isDigits }
    return slugWords.isEmpty || heading.folded.pieces(between: " ").contains(where: slugWords.contains)
  }

  private func addText(to cells: inout [Cell], style: inout Style) {
    let column = mapped[Self.textKey] ?? (note.isPublished ? .review : .notes)
    let text = column == .review ? note.publishedText(under: title) : note.privateText(under: title)
    style.stated.formUnion(column.fields)
    if !text.isEmpty {
      cells.append(Cell(column: column, heading: Self.textKey, text: text))
    }
  }

  /// Whether a property holds the reader's own words that no site publishes. A blurb beside an ISBN is not theirs.
  private func isPrivateProse(_ cell: Cell) -> Bool {
    guard !note.isPublished, mapped[cell.heading.headingKey] == nil else { return false }
    if cell.column == .description { return !note.hasISBN || cell.heading.headingKey == "summary" }
    return cell.column == .review || cell.column == .reviewTitle
  }

  /// The status that the nearest folder names, as `Books/To Read` does.
  private var cellOfFolder: Cell? {
    guard let folder = note.folders.dropFirst().last, Shelf(folder).status != nil else { return nil }
    // "Reading" is as often the folder of all books.
    guard folder.folded != "reading", !members.contains(where: { plain.meaning(of: $0.key).fields.has(.status) }) else {
      return nil
    }
    return Cell(column: .status, heading: "folder", text: folder)
  }

  /// Hugo and Zola keep a page's own keys under these.
  private static let groupsOfKeys: Set<String> = wordSet("params extra taxonomies")
  private static let keysOfPost: Set<String> = wordSet(
    "subtitle description summary lang pubdate publishdate expirydate")
  private static let keysForSites: Set<String> = wordSet(
    "layout template permalink slug aliases alias cssclass cssclasses weight redirectfrom dgpublish build")
  private static let switchesForSites: Set<String> = wordSet("published comments toc math share book review")
}
