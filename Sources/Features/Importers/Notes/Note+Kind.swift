import Books
import JSON
import Platform

/// What a note is about. Most notes of a vault or a blog are no books, and many of those have a title and an author.
extension Note {
  enum Kind {
    case book
    /// A post that is about a book if its author is not the blogger.
    case bookUnlessByBlogger
    /// It has something of a book, but too little.
    case doubtful
    /// Nothing speaks for a book or against one.
    case unknown
    /// A template, a day, a person, a film or the like.
    case other
    /// shelfie's export wrote it.
    case own
  }

  /// The first rule that fits decides.
  var kind: Kind {
    if self["shelfieid"] != .null { return .own }
    if isTemplate || isAboutDay || isLeftOver || Path.stem(of: path) == "_index" { return .other }
    if statedTypes.contains(where: NoteWords.namesOtherThings) { return .other }
    if hasISBN || statedTypes.contains(where: NoteWords.namesOneBook) { return .book }
    if isAboutOtherThing { return .other }
    if namesItsBook { return .book }
    if isPost { return kindOfPost }
    return kindOfPrivateNote
  }

  /// Whether it is written like a page of a site. Its `title`, `author` and `date` may then be the page's own.
  var isPost: Bool {
    guard home.kind != .vault else { return isAmongPosts }
    return home.kind == .site || isAmongPosts || !texts(under: Self.keysOfPosts).isEmpty
  }

  /// Whether it is one of a blog's ordinary posts, and not in a section of its own.
  var isAmongPosts: Bool {
    let namesPosts = (folders + statedTypes).contains { ["post", "posts", "blog"].contains($0.headingKey) }
    return namesPosts || NoteTitle.startsWithDate(name)
  }

  /// The text of `author` at the top, folded. In a post it may be the blogger's name.
  var byline: String? {
    let names = (self["author"].leaves + self["authors"].leaves).joined(separator: " ").folded
    return names.isEmpty ? nil : names
  }

  /// The tags and categories, each on its own and without its `#`.
  var labels: [String] {
    texts(under: Self.keysOfLabels).flatMap { $0.pieces(between: ",#/[]") }
  }

  // MARK: The rules

  /// A post needs more than a tag, since "My year in books" has that tag too.
  private var kindOfPost: Kind {
    let isLabelled = hasLabelOfBooks || isInFolderOfBooks
    let title = texts { $0 == .title }.first ?? ""
    if isLabelled, detailCount > 0 { return .book }
    if NoteTitle.callsItselfBookReview(title) || (isLabelled && NoteTitle.reviewed(in: title) != nil) { return .book }

    guard hasAuthor else { return detailCount > 0 ? .doubtful : .unknown }
    if hasDetailOfPrint { return .book }
    if (isInFolderOfBooks && !isAmongPosts) || detailCount > 1 { return .bookUnlessByBlogger }
    return detailCount > 0 ? .doubtful : .unknown
  }

  private var kindOfPrivateNote: Kind {
    let namesAuthor = hasAuthor || NoteTitle(fileName: name, authors: []).author != nil
    let isLabelled = hasLabelOfBooks || isInFolderOfBooks || hasTagOfBooksInText
    if isLabelled, namesAuthor || detailCount > 0 { return .book }
    // A note with the tags "book" and "writing" may be about one that the reader means to write.
    if labels.contains(where: NoteWords.namesOneBook), isInFolderOfBooks || labels.count == 1 { return .book }

    // An article that was saved for later has an author and a status too.
    let isFromWeb = !texts(under: ["url", "source", "link"]).isEmpty
    if namesAuthor, hasDetailOfPrint || (detailCount > 0 && !isFromWeb) { return .book }

    let isBlogLike = !texts(under: ["date"]).isEmpty
    if isLabelled || detailCount > 0 { return .doubtful }
    if isBlogLike || isFromWeb { return .unknown }
    return hasAuthor ? .doubtful : .unknown
  }

  /// A real note may have kept a placeholder from its template, but it has an author or an ISBN as well.
  private var isTemplate: Bool {
    if folders.dropFirst().contains(where: NoteWords.namesTemplates) { return true }
    if Self.isPlaceholder(self["title"]) { return true }
    guard !hasAuthor, !hasISBN else { return false }
    if NoteWords.namesTemplates(name) { return true }
    return detailCount == 0 && members.contains { Self.isPlaceholder($0.value) }
  }

  /// A note that was never named, or the second copy that a program for syncing has made.
  private var isLeftOver: Bool {
    if name.includes(".sync-conflict-") || name.includes("conflicted copy") { return true }
    return NoteWords.words(in: name) == ["untitled"] && self["title"].text == nil
  }

  /// A daily note may name the book of the day.
  private var isAboutDay: Bool {
    let title = self["title"].text ?? name
    let isBookByDate = hasISBN || self["book"].isObject || self["booktitle"] != .null
    return NoteTitle.isDate(title) && !isBookByDate
  }

  private var isAboutOtherThing: Bool {
    if properties.contains(where: { NoteWords.isKeyOfOtherThing($0.name) }) { return true }
    if labels.contains(where: NoteWords.namesOneBook) { return false }

    // The nearest folder that says anything counts: `Books/Authors` holds people, and `Projects/Books` holds books.
    let tellingFolder = folders.last { NoteWords.namesBooks($0) || NoteWords.namesOtherThings($0) }
    if let tellingFolder, NoteWords.namesOtherThings(tellingFolder), !hasLabelOfBooks { return true }
    return !hasDetailOfPrint && !isInFolderOfBooks && labels.contains(where: NoteWords.namesOtherThings)
  }

  /// Whether it has keys for the book beside its own. A link under `book` leads to the book's own note instead.
  private var namesItsBook: Bool {
    if self["book"].isObject { return !texts { $0 == .title || $0.namesAuthor }.isEmpty }
    if !texts(under: ["booktitle", "bookname", "bookauthor", "bookauthors"]).isEmpty { return true }

    guard let book = self["book"].text, book.flag == nil, !book.includes("[[") else { return false }
    let title = self["title"].text ?? name
    return detailCount > 0 || NoteTitle.reviewed(in: title) != nil || title.folded == book.folded
  }

  // MARK: What the rules ask

  private var statedTypes: [String] { texts(under: Self.keysOfTypes) }
  private var hasAuthor: Bool { !texts(where: \.namesAuthor).isEmpty }
  private var isInFolderOfBooks: Bool { folders.contains(where: NoteWords.namesBooks) }

  var hasISBN: Bool {
    let texts = texts { $0.group == .isbn || $0 == .openLibraryID } + texts(under: ["bookisbn"])
    return texts.contains { $0.count(where: \.isNumber) >= 5 }
  }

  /// Jekyll parts tags by spaces, so each word counts.
  private var hasLabelOfBooks: Bool {
    (labels + statedTypes).contains { label in
      NoteWords.namesBooks(label) || (isPost && label.pieces(between: " ").contains(where: NoteWords.namesBooks))
    }
  }

  private var hasTagOfBooksInText: Bool {
    let words = String(text.body.prefix(Self.searchedForTags)).pieces(between: " \n")
    return words.contains { $0.hasPrefix("#") && $0.pieces(between: "/").contains(where: NoteWords.namesBooks) }
  }

  /// Whether it has a number of pages or a publisher.
  private var hasDetailOfPrint: Bool {
    let hasPages = (texts { $0 == .pages } + texts(under: ["totalpage"])).contains(where: \.isDigits)
    return hasPages || (!texts { $0 == .publisher }.isEmpty && texts(under: ["url", "source"]).isEmpty)
  }

  /// How many keys say what a reader notes about a book.
  private var detailCount: Int {
    properties.count { property in
      switch property.column {
      case .rating, .ratingOutOfFive, .ratingOutOfTen, .finished, .started, .readings, .isRead, .mayBeFinished, .pages,
        .publisher, .goodreadsID:
        return true
      case .status:
        // A project is "done" too.
        let isAboutReading = property.texts.contains { $0.folded.includes("read") }
        let namesStatus = property.texts.contains { Shelf($0).status != nil }
        return namesStatus && (isAboutReading || hasLabelOfBooks || isInFolderOfBooks)
      default:
        return false
      }
    }
  }

  static let keysOfTypes: Set<String> = wordSet(
    "type kind layout template notetype mediatype contenttype itemtype entrytype fileclass class")
  static let keysOfLabels: Set<String> = wordSet("tags tag category categories collection collections in")
  private static let keysOfPosts: Set<String> = wordSet("layout draft permalink slug pubdate")
  /// How many characters at the start of the text are searched for `#book`.
  private static let searchedForTags: Int = 500
}
