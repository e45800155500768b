import Books
import JSON
import Platform

/// One book as a JSON object on one line. `docs/shelfie.schema.json` describes it.
package enum BookJSON {
  package static func text(of book: Book) -> String {
    var output: [UInt8] = []
    append(book, to: &output)
    return String(decoding: output, as: UTF8.self)
  }

  package static func append(_ book: Book, to output: inout [UInt8]) {
    appendWork(book, to: &output)
    appendReading(book, to: &output)
    appendGroups(book, to: &output)
    appendDetails(book, to: &output)
    appendOrigins(book, to: &output)
    output.put("}")
  }

  private static func appendWork(_ book: Book, to output: inout [UInt8]) {
    output.json(#"{"id":"#, literal: book.id)
    output.json(#","title":"#, string: book.title)
    output.json(#","authors":"#, strings: book.authors)
    output.json(#","contributors":"#, objects: book.contributors) {
      $0.json(#""name":"#, string: $1.name)
      $0.json(#","role":"#, string: $1.role)
    }
    output.json(#","year":"#, literal: book.year)
    output.json(#","series":"#, objects: book.series) {
      $0.json(#""name":"#, string: $1.name)
      $0.json(#","number":"#, string: $1.number)
    }
  }

  private static func appendReading(_ book: Book, to output: inout [UInt8]) {
    output.json(#","status":"#, string: book.status?.rawValue)
    output.json(#","rating":"#, literal: book.rating)
    output.json(#","review":"#, string: book.review)
    output.json(#","notes":"#, string: book.notes)
    output.json(#","favorite":"#, literal: book.favorite)
    output.json(#","added":"#, string: book.added?.description)
    output.json(#","acquired":"#, string: book.acquired?.description)
    output.json(#","read_count":"#, literal: book.readCount)
    output.json(#","readings":"#, objects: book.readings) {
      $0.json(#""started":"#, string: $1.started?.description)
      $0.json(#","finished":"#, string: $1.finished?.description)
    }
  }

  private static func appendGroups(_ book: Book, to output: inout [UInt8]) {
    output.json(#","tags":"#, strings: book.tags)
    output.json(#","genres":"#, strings: book.genres)
    output.json(#","subjects":"#, strings: book.subjects)
    output.json(#","lists":"#, array: book.lists) { $0.json("", string: $1.name) }
    output.json(#","list_positions":"#, objects: book.lists) {
      $0.json(#""list":"#, string: $1.name)
      $0.json(#","position":"#, literal: $1.rank)
    }
  }

  private static func appendDetails(_ book: Book, to output: inout [UInt8]) {
    output.json(#","description":"#, string: book.description)
    output.json(#","average_rating":"#, literal: book.averageRating)
    output.json(#","cover":"#, string: book.cover)
    output.json(#","cover_url":"#, string: book.coverURL)
    output.json(#","pdf":"#, string: book.pdf)
    output.json(#","editions":"#, objects: book.editions) {
      $0.json(#""isbn13":"#, string: $1.isbn?.description)
      $0.json(#","publisher":"#, string: $1.publisher)
      $0.json(#","year":"#, literal: $1.year)
      $0.json(#","pages":"#, literal: $1.pages)
      $0.json(#","language":"#, string: $1.language)
      $0.json(#","format":"#, string: $1.format)
    }
  }

  private static func appendOrigins(_ book: Book, to output: inout [UInt8]) {
    output.json(#","identifiers":"#, objects: book.identifiers) {
      $0.json(#""scheme":"#, string: $1.scheme.rawValue)
      $0.json(#","value":"#, string: $1.value)
    }
    output.json(#","sources":"#, objects: book.sources) {
      $0.json(#""source":"#, string: $1.source)
      $0.json(#","id":"#, string: $1.id)
    }
  }
}

extension ListPlace {
  /// The position as the whole number that it is in a `Book`.
  var rank: Int { Int(exactly: position.rounded()) ?? 0 }
}
