import Books
import Pipeline

/// Books, one a row. The column that gives the order is marked, and stays however narrow the terminal is.
struct BookTable {
  /// Books to list together, under a heading if there is one.
  struct Group {
    let heading: String?
    let ids: [Int]
  }

  /// A column's layout, and what it shows of a book.
  private struct Column {
    let layout: Table.Column
    let cell: (Book) -> Text
  }

  /// Collects columns, and marks the one that gives the order.
  private struct ColumnList {
    let sort: Filter.Sort?
    let orderMark: String
    var columns: [Column] = []

    mutating func add(
      _ title: String, sorts key: Filter.Sort? = nil, alignRight: Bool = false, shrinksTo: Int? = nil,
      dropOrder: Int? = nil, _ cell: @escaping (Book) -> Text
    ) {
      let layout: Table.Column
      if let key, key == sort {
        layout = Table.Column(title + orderMark, alignRight: alignRight, shrinksTo: shrinksTo)
      } else {
        layout = Table.Column(title, alignRight: alignRight, shrinksTo: shrinksTo, dropOrder: dropOrder)
      }
      columns.append(Column(layout: layout, cell: cell))
    }

    /// Adds the column that gives the order, if it is one that is otherwise not shown.
    mutating func addSortColumn() {
      switch sort {
      case .acquired: add("Acquired", sorts: sort) { Text(orEmpty: $0.acquired) }
      case .added: add("Added", sorts: sort) { Text(orEmpty: $0.added) }
      case .read: add("Read", sorts: sort) { Text(orEmpty: $0.lastRead) }
      case .pages: add("Pages", sorts: sort, alignRight: true) { Text(orEmpty: $0.pages?.grouped) }
      case .average: add("Average", sorts: sort) { Text(orEmpty: $0.averageRating) }
      default: break
      }
    }
  }

  private(set) var table: Table
  private let columns: [Column]

  init(for filter: Filter = Filter(), by grouping: Grouping? = nil, emoji: Bool = false) {
    columns = Self.columns(for: filter, by: grouping, emoji: emoji)
    table = Table(columns.map(\.layout))
  }

  /// These books, with no header.
  init(_ books: [Book]) {
    self.init()
    table.showsHeader = false
    add(books)
  }

  mutating func add(_ books: [Book]) {
    for book in books {
      table.add(cells(of: book))
    }
  }

  mutating func add(_ groups: [Group], from library: Library) throws {
    // Reading in the order of the ids is several times faster than in any other.
    let ids = Set(groups.flatMap(\.ids)).sorted()
    var rows: [Int: [Text]] = [:]
    try library.forEachBatch(of: ids) { books in
      for book in books {
        rows[book.id] = cells(of: book)
      }
    }

    for group in groups {
      if let heading = group.heading {
        let count = "(\(group.ids.count.grouped))"
        table.add(heading: "")
        table.add(heading: "\(heading, .cyan) \(count, .dim)")
      }
      for id in group.ids {
        table.add(rows[id] ?? [])
      }
    }
  }

  private func cells(of book: Book) -> [Text] { columns.map { $0.cell(book) } }

  private static func columns(for filter: Filter, by grouping: Grouping?, emoji: Bool) -> [Column] {
    let isInSeriesOrder = filter.sort == nil && grouping == .series
    let sort = isInSeriesOrder ? .series : filter.order
    let descendsByDefault = sort?.isDescending ?? false
    let isAscending = filter.reverse == descendsByDefault
    let orderMark = isAscending ? " ▲" : " ▼"

    let isArrangedBySeries = sort == .series || grouping == .series
    let isFilteredBySeries = filter.series != nil || filter.isNextInSeries

    var list = ColumnList(sort: sort, orderMark: orderMark)
    if filter.sort == nil, let readingList = filter.list {
      list.add("#" + orderMark, alignRight: true) { Text(orEmpty: $0.position(onList: readingList)) }
    }
    list.add("ID", alignRight: true) { Text(String($0.id), .dim) }
    list.add("") { $0.favorite ? Text("♥", .red) : "" }
    list.add("Title", sorts: .title, shrinksTo: 26) { Text($0.displayTitle) }
    list.add("Author", sorts: .author, shrinksTo: 14, dropOrder: 1) { Text($0.authors.joined(separator: ", ")) }
    if isArrangedBySeries || isFilteredBySeries {
      list.add("Series", sorts: .series, shrinksTo: 18) { Text($0.series.map(\.description).joined(separator: ", ")) }
    }
    list.add("Published", sorts: .year, alignRight: true, dropOrder: 4) { Text(orEmpty: $0.year) }
    list.add("Rating", sorts: .rating, dropOrder: 2) { $0.rating?.text(asEmoji: emoji) ?? "" }
    list.add("Status", dropOrder: 3) { Text(orEmpty: $0.status?.rawValue) }
    list.add("") { $0.isPrivate ? Text("private", .yellow) : "" }
    list.addSortColumn()
    list.add("Genre", shrinksTo: 16, dropOrder: 5) { book in
      let genre = book.genres.first ?? ""
      return Text(book.isGenreGuessed ? genre + "?" : genre, .dim)
    }
    return list.columns
  }
}
