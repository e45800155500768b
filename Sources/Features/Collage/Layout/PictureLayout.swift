import Imaging

/// A way to show a page of books. A new one is a file here and a case of `CollageOptions.Layout`.
protocol PictureLayout {
  /// Why these books cannot carry it, if they cannot.
  static func obstacle(for books: [CollageBook], caption: Caption) -> String?
  /// How many books one picture holds. `hasCover` has an entry for each of the group's, in the order of the pages.
  static func pageSize(hasCover: [Bool], options: CollageOptions) -> Int
  static func draw(_ subject: Subject, on sheet: Sheet) throws
}

extension PictureLayout {
  static func obstacle(for books: [CollageBook], caption: Caption) -> String? { nil }

  static func pageSize(hasCover: [Bool], options: CollageOptions) -> Int { options.booksPerPage ?? hasCover.count }
}

/// What a layout is given.
struct Subject {
  let books: [CollageBook]
  let page: CollagePage
  let caption: Caption
  let options: CollageOptions
  /// Nil for a picture without a title.
  let heading: Heading?
  /// The books and the pages of the whole group, in words.
  let totals: [String]

  /// The heading, with a title of the layout's own if the caption leaves it free. `word` gets the period, if any.
  func heading(worded word: (String?) -> String) -> Heading? {
    var heading = heading
    if caption.isGeneral { heading?.title = word(caption.period?.label) }
    return heading
  }

  /// Whether a layout may put the books in any order.
  var isOrderFree: Bool { options.order == .best && !options.isPlain }
}
