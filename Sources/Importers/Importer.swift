import Books
import Platform

/// Turns a file of any known format into a stream of events, in bounded memory.
package enum Importer {
  package static var formatNames: [String] { Format.all.map(\.name) }

  /// A throw refuses the whole file, whatever was emitted before it. Errors from `emit` pass through unchanged.
  package static func read(_ input: ImportInput, options: ReadOptions, emit: (ImportEvent) throws -> Void) throws {
    try options.validate()
    try naming(input) {
      let text = try TextStream(input, encoding: options.encoding)
      try withoutActuallyEscaping(emit) { emit in
        let collector = try Collector(
          name: Path.name(of: input.name), options: options, progress: { text.progress }, emit: emit)
        let format = try options.chosenFormat() ?? Format(detectedIn: text.head)
        switch format.syntax {
        case .table(let dialect): try TableReader.read(text, as: dialect, into: collector)
        case .xml: try GoodreadsXML.read(text, into: collector)
        case .json(let family):
          let shelf = options.shelf ?? OpenLibraryEntry.shelf(inName: input.name)
          try JSONReader(family: family, shelf: shelf, isReply: options.isReply, collector: collector).read(text)
        case .dump: try OpenLibraryDump.read(text, into: collector)
        case .isbnList: try ISBNList.read(text, into: collector)
        }
        try collector.finish(notice: text.encodingNotice)
      }
    }
  }

  private static func naming(_ input: ImportInput, _ body: () throws -> Void) throws {
    do {
      try body()
    } catch let refusal as Refusal {
      throw ImportError(file: input.name, place: refusal.place?.description, cause: refusal.cause)
    } catch let damage as GzipReader.Damage {
      throw ImportError(file: input.name, place: nil, cause: damage.description)
    }
  }
}
