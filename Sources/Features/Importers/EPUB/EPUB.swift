import Books
import Platform

/// Reads one record, and a cover, from the metadata of an EPUB 2 or 3 book.
struct EPUB {
  /// The roles by MARC's codes. Those who made the file, its cover or its typefaces have others, and are left out.
  private static let roles: [(code: String, column: Column)] = [
    ("aut", .authors), ("edt", .editors), ("trl", .translators), ("ill", .illustrators), ("pht", .photographers),
    ("nrt", .narrators),
  ]

  private static let codesByRole: [String: String] = [
    "author": "aut", "editor": "edt", "translator": "trl", "illustrator": "ill", "photographer": "pht",
    "narrator": "nrt",
  ]

  /// The most creators that are read, and the most contributors.
  private static let maxPeople: Int = 200
  private static let maxIdentifiers: Int = 50
  private static let shortestISBN: Int = 10
  /// A book in the public domain that is dated later than this year has the date of its file.
  private static let lastYearBeforeEbooks: Int = 1970

  private let archive: ZipArchive
  private let package: EPUBPackage

  init(_ archive: ZipArchive) throws {
    self.archive = archive
    package = try EPUBPackage(in: archive)
  }

  /// Nothing is emitted unless all of the book can be read.
  func read(into collector: Collector) throws {
    var builder = RecordBuilder(style: Style(isAllHTML: false))
    addTitle(to: &builder)
    addPeople(to: &builder)
    addSeries(to: &builder)
    addIdentifiers(to: &builder)
    addDates(to: &builder)
    addEdition(to: &builder)
    for subject in package.elements("dc:subject") {
      builder.add(.subjects, subject.text, from: "subject", isOneItem: true)
    }
    builder.add(.description, package.elements("dc:description").first?.text, from: "description")
    builder.add(.ratingOutOfTen, package.meta(named: "calibre:rating"), from: "rating")

    var trial = builder
    if case .rejected = trial.finish() { throw Refusal("the EPUB gives no title or ISBN") }
    let cover = try EPUBCover(archive: archive, package: package).bytes()

    try collector.detect(Detection(format: "epub", source: "epub"))
    if let cover {
      try collector.send(.cover(cover))
    }
    try collector.add(&builder, at: .entry(1), text: "")
  }

  private func addTitle(to builder: inout RecordBuilder) {
    let titles = package.elements("dc:title").filter { !$0.text.stripped.isEmpty && $0.text.stripped != "Unknown" }
    func title(ofType type: String) -> String? {
      titles.first { package.values("title-type", of: $0).contains(type) }?.text
    }

    builder.add(.title, title(ofType: "main") ?? titles.first?.text, from: "title")
    builder.add(.subtitle, title(ofType: "subtitle"), from: "subtitle")
  }

  // MARK: People

  private func addPeople(to builder: inout RecordBuilder) {
    let creators = package.elements("dc:creator").prefix(Self.maxPeople).sorted {
      displayPosition(of: $0) < displayPosition(of: $1)
    }
    let everyone = creators + package.elements("dc:contributor").prefix(Self.maxPeople)

    for (code, column) in Self.roles {
      var people = everyone.filter { roleCodes(of: $0).contains(code) }
      if column == .authors {
        people += creators.filter(hasNoParticularRole)
      }
      // A book whose creators all have some other role, such as "compiler", is still by them.
      if column == .authors, !creators.contains(where: isCredited) {
        people += creators
      }
      for person in people {
        builder.add(column, person.text, from: "creator", isOneItem: isOneNameWithComma(person))
      }
    }
  }

  /// A person with no stated position comes last.
  private func displayPosition(of person: XMLElement) -> Int {
    guard let text = package.values("display-seq", of: person).first, let position = Int(text) else { return .max }
    return position
  }

  /// The person's roles as MARC's codes. Some programs write "AUT", "marc:aut" or "Author" for "aut".
  private func roleCodes(of person: XMLElement) -> [String] {
    package.values("role", of: person).compactMap { written in
      guard let role = written.lowercased().pieces(between: ":/").last else { return nil }
      return Self.codesByRole[Names.role(role) ?? "author"] ?? role
    }
  }

  /// "cre" is MARC's code for a creator of any kind.
  private func hasNoParticularRole(_ person: XMLElement) -> Bool {
    roleCodes(of: person).allSatisfy { $0 == "cre" }
  }

  private func isCredited(_ person: XMLElement) -> Bool {
    hasNoParticularRole(person) || roleCodes(of: person).contains(where: Self.codesByRole.values.contains)
  }

  /// A sort form shows that a name with one comma, such as "Lee, Ann", is one person and not two.
  private func isOneNameWithComma(_ person: XMLElement) -> Bool {
    let hasSortForm = !package.values("file-as", of: person).isEmpty
    let separatorCount = person.text.count { "&;,".contains($0) }
    return hasSortForm && separatorCount == 1 && person.text.has(",")
  }

  // MARK: Series

  /// Adds the series from EPUB 3's collections, or else from Calibre's own metadata.
  private func addSeries(to builder: inout RecordBuilder) {
    let series = package.elements("meta").first(where: isSeries)
    guard let name = series?.text ?? package.meta(named: "calibre:series") else { return }
    builder.add(.series, name, from: "series", isOneItem: true)

    let position = series.flatMap { package.values("group-position", of: $0).first }
    let number = position ?? package.meta(named: "calibre:series_index")
    builder.add(.seriesIndex, number.map { TableCell.tidiedNumber($0) }, from: "series number")
  }

  /// A collection that the book itself belongs to is a series, unless it states another type, such as "set".
  private func isSeries(_ meta: XMLElement) -> Bool {
    guard meta.attribute("property") == "belongs-to-collection", meta.attribute("refines") == nil else { return false }
    return package.values("collection-type", of: meta).allSatisfy { $0 == "series" }
  }

  // MARK: The edition

  /// An identifier names its scheme in an attribute, or before a colon. Any other that is long enough may be an ISBN.
  private func addIdentifiers(to builder: inout RecordBuilder) {
    for element in package.elements("dc:identifier").prefix(Self.maxIdentifiers) {
      let text = element.text.stripped
      let attribute = element.attribute("scheme")
      let parts = attribute == nil ? text.cut(at: ":") : nil
      let schemeName = attribute ?? parts?.before
      let scheme = schemeName.flatMap(RecordBuilder.scheme(named:))

      if let scheme, scheme != .isbn, scheme != .own {
        builder.add(identifier: parts?.after ?? text, as: scheme)
        continue
      }

      let mayBeISBN = scheme == .isbn || text.utf8.count >= Self.shortestISBN
      if mayBeISBN, attribute?.lowercased() != "calibre" {
        builder.add(identifier: text, as: .isbn)
      }
    }
  }

  private func addDates(to builder: inout RecordBuilder) {
    let dates = package.elements("dc:date").filter { element in
      let text = element.text.stripped
      return LooseNumber.year(text) != nil && !text.isNoDate
    }
    func date(of event: String?) -> String? {
      dates.first { $0.attribute("event") == event }?.text
    }

    builder.add(.year, date(of: "original-publication"), from: "date")

    let released = date(of: "publication") ?? date(of: nil) ?? date(of: "ops-publication")
    if let released, isDateOfFile(released) {
      let day = released.stripped.prefix("YYYY-MM-DD".utf8.count)
      builder.add(.kept, String(day), from: "e-book released")
    } else {
      builder.add(.editionYear, released, from: "e-book released")
    }
  }

  /// The recent date of a free edition of an old book is the file's, and would pass for the book's.
  private func isDateOfFile(_ date: String) -> Bool {
    let isFree = package.elements("dc:rights").contains { $0.text.lowercased().includes("public domain") }
    guard isFree, let year = LooseNumber.year(date.stripped) else { return false }
    return year > Self.lastYearBeforeEbooks
  }

  private func addEdition(to builder: inout RecordBuilder) {
    builder.add(.publisher, package.elements("dc:publisher").first?.text, from: "publisher")

    // "und" is the code for an undetermined language.
    let language = package.elements("dc:language").first { $0.text.lowercased() != "und" }
    builder.add(.language, language?.text, from: "language")
    builder.add(.format, "ebook", from: "format")
  }
}
