import Books

/// How the cells of an entry are to be read. Most of it is the same for every entry of a file.
struct Style {
  /// The fields for which the file has columns. An empty cell clears such a field.
  var stated: FieldSet = []
  /// The file is shelfie's own, so its values are clean and are taken as they stand.
  var isVerbatim: Bool = false
  /// The row is from an export for others, in a format that has no column to say so.
  var isForOthers: Bool = false
  /// No known service wrote the file, so it follows its owner's habits.
  var isHomemade: Bool = false
  /// What its reviews and blurbs are written in.
  var prose: TextMarkup = .html
  /// Its titles, names and notes are HTML too, as in data that was taken from web pages.
  var isAllHTML: Bool = true
  /// The status that the row's sheet or section names. It is used if the row has none of its own.
  var listStatus: Status?
  /// The list has a column in which a book can be marked as finished, so one that is only begun is being read.
  var canSayFinished: Bool = false
  /// The list has no column of authors, and its titles are such as "Emma by Jane Austen".
  var hasAuthorsInTitles: Bool = false
  /// The row lacks the tick that the list's public books have.
  var isPrivate: Bool = false
}
