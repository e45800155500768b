import Catalog

/// One kind of work on a library. A command makes one, gives it a job and shows the report that it returns.
package class Stage {
  let library: Library
  var catalog: Catalog { library.catalog }

  package init(_ library: Library) {
    self.library = library
  }
}

/// Why a stage stopped, where only the reader needs to know. A failure that code acts on has a type of its own.
struct StageError: Error, CustomStringConvertible {
  let description: String

  init(_ description: String) {
    self.description = description
  }
}
