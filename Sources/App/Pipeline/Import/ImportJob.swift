import Books
import Importers

/// What to import, and how.
package struct ImportJob {
  /// What becomes of a source's books that a file lacks.
  package enum MissingBooks {
    /// They leave if the file is plainly the whole list.
    case follow
    case keep
    /// They leave, however many they are.
    case prune
  }

  package var files: [ImportFile]
  package var options: ReadOptions = ReadOptions()
  /// The files are read without the options that their sources remember.
  package var forgetsOptions: Bool = false
  /// Names the source of each file, which is otherwise chosen by the file's rows.
  package var source: String?
  /// Tags to give to every imported book.
  package var tags: [String] = []
  /// What folders and archives hold that is left out of `files`.
  package private(set) var passedOver: PassedOver = PassedOver()
  /// A folder of images or of EPUBs, or a Calibre library.
  package var covers: String?
  /// The date on which the files were current, if the reader gives one.
  package var asOf: PartialDate?
  package var isDryRun: Bool = false
  package var missingBooks: MissingBooks = .follow
  /// Nothing is imported if any row or file cannot be read.
  package var isStrict: Bool = false
  /// Where to save rejected rows.
  package var rejects: String?
  /// Files found in folders are imported once, as in an inbox.
  package var skipsKnownFiles: Bool = false
  /// Called with the number of rows read from the current file, and the share of the file that they are.
  package var onProgress: (_ rows: Int, _ share: Double?) -> Void = { _, _ in }
  /// Called inside the transaction, with the import in the catalog. If it throws, nothing is imported.
  var beforeCommit: (ImportSummary) throws -> Void = { _ in }

  package init(inputs: [ImportInput]) {
    files = inputs.map { ImportFile(input: $0) }
  }

  /// Each path is a file, a folder or a zip archive of files, or "-" for standard input. EPUBs in folders and archives
  /// are taken only `withEbooks`, and the Markdown notes of folders only `withNotes`.
  package init(paths: [String], withEbooks: Bool = false, withNotes: Bool = false) throws {
    files = []
    for path in paths {
      let found = try ImportFile.at(path)
      let takesOnlyNotes = withNotes && found.last?.input.notes?.isInVaultOrSite == true

      for file in found {
        if let notes = file.input.notes {
          if !withNotes {
            passedOver.notes += notes.bookCount
          } else if notes.hasFrontMatter || found.count == 1 {
            files.append(file)
          }
        } else if file.isEbook, file.isFromFolder, !withEbooks {
          passedOver.ebooks += 1
        } else if (takesOnlyNotes && !file.isEbook) || file.isOtherYAML {
          passedOver.otherFiles.append(file.input.name)
        } else {
          files.append(file)
        }
      }
    }
  }
}
