import Books

/// The columns under one header, each with the `ListColumn` that the surveys and the report use.
struct TableColumns {
  /// A place in the row, and the column that it feeds. One place may feed several.
  struct Slot {
    let index: Int
    let column: Column
    let source: ListColumn
  }

  let list: EntryList
  let style: Style
  /// The slots that are read, in the order of `Column`.
  private(set) var read: [Slot] = []
  private var ignored: [Slot] = []
  /// The headings in lower case.
  private let headings: Set<String>
  /// The columns to the right of the last heading, by their places.
  private var withoutHeadings: [Int: ListColumn] = [:]

  init(of header: TableHeader, at site: TableReader.Site, collector: Collector) {
    list = collector.beginList(named: site.sheet?.text)
    list.keepsOtherTypes = site.keepsOtherTypes
    style = header.style
    headings = Set(header.headings.map { $0.lowercased() })

    // Sheets such as "2023" and "2024" may each number their rows from 1, so those numbers are no ids.
    let idsAreRowNumbers = header.dialect.isPlain && site.sheet?.isOneOfSeveral == true
    let isDeviceLog = DeviceLogReader.reads(header)
    func column(of slot: TableHeader.Slot) -> Column {
      if isDeviceLog, slot.column == .unknown { return .ignored }
      return idsAreRowNumbers && slot.column == .ownID ? .kept : slot.column
    }

    var sources: [Int: ListColumn] = [:]
    for slot in header.slots.sorted(by: { $0.index < $1.index }) where sources[slot.index] == nil {
      sources[slot.index] = list.addColumn(
        headed: slot.heading, as: column(of: slot), isMapped: slot.isMapped, letters: header.lettersNaming(slot.index))
    }

    for slot in header.slots {
      guard let source = sources[slot.index] else { continue }
      let listed = Slot(index: slot.index, column: column(of: slot), source: source)
      if slot.column == .ignored {
        ignored.append(listed)
      } else {
        read.append(listed)
      }
    }
    read.sort { $0.column < $1.column }
  }

  mutating func columnWithoutHeading(at index: Int) -> ListColumn {
    if let known = withoutHeadings[index] { return known }

    let added = list.addColumn(
      headed: TableHeader.name(ofUnheaded: index), as: .unknown, isMapped: false, letters: TableCell.letters(of: index))
    withoutHeadings[index] = added
    return added
  }

  func countIgnoredCells(of row: some RowCells) {
    for slot in ignored where row.hasValue(at: slot.index) {
      slot.source.countIgnoredCell()
    }
  }

  /// Whether a row's title is one of the headings, as where another table follows without a gap.
  func hasHeadingAsTitle(_ cells: [Cell]) -> Bool {
    let longestHeading = 20
    guard let title = cells.first(where: { $0.column == .title }), title.text.utf8.count < longestHeading else {
      return false
    }
    return headings.contains(title.text.lowercased())
  }
}
