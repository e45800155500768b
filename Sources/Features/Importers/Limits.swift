import CSV
import JSON
import YAML

/// Bounds far above any real file. They keep memory and time in check on a damaged or hostile one.
enum Limits {
  static let cellBytes: Int = 1 << 20
  /// One row, line or entry.
  static let entryBytes: Int = 16 << 20
  /// A cell that lists dates or ISBNs is read up to this size, which is some 2,500 readings.
  static let listBytes: Int = 64 << 10
  static let columns: Int = 1024
  /// How deeply JSON, YAML or XML may be nested.
  static let depth: Int = 64
  /// libxml2 takes quadratic time over the attributes of one tag.
  static let attributes: Int = 4096
  /// How many times its size packed data may unpack to. Book data shrinks to a fifth or a tenth; a run of one
  /// byte, to a thousandth.
  static let expansion: Int = 250
  /// The bytes that may be unpacked whatever the ratio.
  static let allowance: Int = 8 << 20
  /// How many times its size YAML's aliases may stand for, beyond the `allowance`. Books that share their defaults
  /// come to five or ten.
  static let aliasExpansion: Int = 16
  /// One Markdown note, with its front matter.
  static let noteBytes: Int = 1 << 20
  /// The Markdown notes in a folder, whether they are books or not.
  static let notes: Int = 200_000
  /// The files in an archive.
  static let members: Int = 50_000
  /// The bytes that are held in memory at once: a workbook's shared texts, or a workbook that is not a file of its own.
  static let mostBytesInMemory: Int = 256 << 20
  static let coverBytes: Int = 64 << 20
  static let sheets: Int = 1000
  /// The cell styles of a workbook. Excel has no more.
  static let styles: Int = 65_536
  /// The ranges of merged cells.
  static let merges: Int = 500_000
  /// The custom columns of a Calibre library.
  static let customColumns: Int = 400
  /// The books of one e-reader, and the highlights of one of those.
  static let deviceBooks: Int = 200_000
  static let highlightBytes: Int = 8 << 20
  /// What a highlight takes in memory besides its text.
  static let bytesPerHighlight: Int = 200
  /// This many rows show what kind of sheet it is.
  static let surveyedRows: Int = 300
  /// Rows with no author that wait for another sheet to name one.
  static let heldRecords: Int = 10_000
  /// The bytes of the entries that wait for a survey, such as that of the order of day and month.
  static let heldBytes: Int = 32 << 20
  /// This many ratings decide their column's scale.
  static let surveyedRatings: Int = 2000
  /// This many entries decide what a list's columns hold, and how it writes names.
  static let surveyedEntries: Int = 2000
  /// Further warnings about one file are only counted.
  static let warnings: Int = 20

  static let csv: CSVReader.Limits = CSVReader.Limits(cellBytes: cellBytes, rowBytes: entryBytes, columns: columns)
  static let json: JSONParser.Limits = JSONParser.Limits(depth: depth, tokenBytes: 4 * cellBytes, heldBytes: entryBytes)
  static let yaml: YAMLParser.Limits = YAMLParser.Limits(
    values: json, aliasBytes: allowance, aliasRatio: aliasExpansion)
  /// A folder has many notes, so each has a small allowance.
  static let frontMatter: YAMLParser.Limits = YAMLParser.Limits(values: json, aliasBytes: listBytes, aliasRatio: 1)

  static let tooManySheets: Refusal = Refusal("the workbook has more than \(sheets) sheets")
  static let expandsTooMuch: Refusal = Refusal(
    "the packed data expands more than \(expansion) times, which no list of books does")

  /// The most that may come of this many packed bytes.
  static func mostUnpackedBytes(from packed: Int) -> Int {
    // The cap keeps the product from overflowing.
    let capped = min(packed, 1 << 40)
    return max(allowance, capped * expansion)
  }

  /// A limit as messages give it, such as "16 MiB".
  static func spelled(_ bytes: Int) -> String { "\(bytes >> 20) MiB" }

  static func lineTooLong(_ line: Int) -> Refusal {
    Refusal("longer than the limit of \(spelled(entryBytes))", at: .line(line))
  }
}
