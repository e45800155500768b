import Imaging

/// A way to show a page of books. A new one is a file here and a case of `CollageOptions.Layout`.
protocol PictureLayout {
  /// What the layout needs and these books lack, such as "a wall needs 12 books". Nil if they suit it.
  static func unmetRequirement(for books: [CollageBook], caption: Caption) -> String?
  /// How many books one picture holds. `hasCover` has an entry for each of the group's, in the order of the pages.
  static func pageSize(hasCover: [Bool], options: CollageOptions) -> Int
  static func draw(_ content: PictureContent, on sheet: Sheet) throws
}

extension PictureLayout {
  static func unmetRequirement(for books: [CollageBook], caption: Caption) -> String? { nil }

  static func pageSize(hasCover: [Bool], options: CollageOptions) -> Int { options.booksPerPage ?? hasCover.count }

  /// The capacity of a page, except that up to a quarter more books are squeezed in rather than left for a page of
  /// their own.
  static func pageSize(for bookCount: Int, capacity: Int) -> Int {
    if bookCount <= capacity + capacity / 4 { return bookCount }
    return capacity
  }

  /// Whether at least half of the books have a real cover. A real cover is recognizable when small, but a generated one
  /// must be legible, so fewer of those fit on a page.
  static func hasMostlyRealCovers(_ hasCover: some Collection<Bool>) -> Bool {
    let realCovers = hasCover.count { $0 }
    return realCovers * 2 >= hasCover.count
  }
}

/// What a layout is given to show: the books of one page, and the words that go with them.
struct PictureContent {
  let books: [CollageBook]
  let page: CollagePage
  let caption: Caption
  let options: CollageOptions
  /// Nil for a picture without a title.
  let heading: Heading?
  /// The counts of books and pages in the whole group, in words.
  let totals: [String]

  /// The heading. If the caption has only a general title, the layout's own takes its place.
  func heading(defaultTitle: String) -> Heading? {
    var heading = heading
    if caption.hasDefaultTitle {
      heading?.title = defaultTitle
    }
    return heading
  }

  /// Whether a layout may put the books in any order.
  var allowsReordering: Bool { options.order == .best && !options.isPlain }
}
