import Books
import Pipeline

/// Books, one a row. The column that gives the order is marked, and stays however narrow the terminal is.
struct BookTable {
  private(set) var table: Table
  private let columns: [(layout: Table.Column, cell: (Book) -> Text)]

  init(for filter: Filter = Filter(), by grouping: Grouping? = nil, emoji: Bool = false) {
    let list = filter.sort == nil ? filter.list : nil
    let sort = filter.sort == nil && grouping == .series ? .series : filter.order
    let mark = filter.reverse == (sort?.isDescending ?? false) ? " ▲" : " ▼"
    var columns: [(layout: Table.Column, cell: (Book) -> Text)] = []
    func add(
      _ title: String, sorts key: Filter.Sort? = nil, alignRight: Bool = false, shrinksTo: Int? = nil,
      dropOrder: Int = 0, _ cell: @escaping (Book) -> Text
    ) {
      let isOrder = key != nil && key == sort
      let layout = Table.Column(
        title + (isOrder ? mark : ""), alignRight: alignRight, shrinksTo: shrinksTo, dropOrder: isOrder ? 0 : dropOrder)
      columns.append((layout, cell))
    }

    if let list {
      add("#" + mark, alignRight: true) { Text($0.position(onList: list)?.description ?? "") }
    }
    add("ID", alignRight: true) { Text(String($0.id), .dim) }
    add("") { $0.favorite ? Text("♥", .red) : "" }
    add("Title", sorts: .title, shrinksTo: 26) { Text($0.displayTitle) }
    add("Author", sorts: .author, shrinksTo: 14, dropOrder: 1) { Text($0.authors.joined(separator: ", ")) }
    if sort == .series || grouping == .series || filter.series != nil || filter.isNextInSeries {
      add("Series", sorts: .series, shrinksTo: 18) { Text($0.series.map(\.description).joined(separator: ", ")) }
    }
    add("Published", sorts: .year, alignRight: true, dropOrder: 4) { Text($0.year?.description ?? "") }
    add("Rating", sorts: .rating, dropOrder: 2) { $0.rating?.text(asEmoji: emoji) ?? "" }
    add("Status", dropOrder: 3) { Text($0.status?.rawValue ?? "") }
    add("") { $0.isPrivate ? Text("private", .yellow) : "" }
    switch sort {
    case .acquired: add("Acquired", sorts: sort) { Text($0.acquired?.description ?? "") }
    case .added: add("Added", sorts: sort) { Text($0.added?.description ?? "") }
    case .read: add("Read", sorts: sort) { Text($0.lastRead?.description ?? "") }
    case .pages:
      add("Pages", sorts: sort, alignRight: true) { Text($0.pages?.grouped ?? "") }
    case .average: add("Average", sorts: sort) { Text($0.averageRating?.description ?? "") }
    default: break
    }
    add("Genre", shrinksTo: 16, dropOrder: 5) { Text(($0.genres.first ?? "") + ($0.isGenreGuessed ? "?" : ""), .dim) }
    self.columns = columns
    table = Table(columns.map(\.layout))
  }

  init(_ books: [Book]) {
    self.init()
    table.showsHeader = false
    add(books)
  }

  mutating func add(_ books: [Book]) {
    for book in books { table.add(columns.map { $0.cell(book) }) }
  }

  /// Adds groups of books, each under its heading if it has one.
  mutating func add(_ groups: [(heading: String?, ids: [Int])], from library: Library) throws {
    // Reading in the order of the ids is several times faster than in any other.
    var rows: [Int: [Text]] = [:]
    try library.forEachBatch(of: Set(groups.flatMap(\.ids)).sorted()) { books in
      for book in books { rows[book.id] = columns.map { $0.cell(book) } }
    }
    for (heading, ids) in groups {
      if let heading {
        table.add(heading: "")
        table.add(heading: "\(heading, .cyan) \("(\(ids.count.grouped))", .dim)")
      }
      for id in ids { table.add(rows[id] ?? []) }
    }
  }
}
