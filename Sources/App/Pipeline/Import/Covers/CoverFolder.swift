import Books
import Importers
import Platform

/// The covers in a folder of images or EPUBs, or in a Calibre library. `CoverAttacher` gives them to books.
struct CoverFolder {
  /// Images in these formats are matched too, so that the report can say that they cannot be used.
  private static let unsupportedExtensions: [String] = ["heic", "heif", "bmp", "tif", "tiff"]

  let path: String
  private(set) var covers: [LooseCover] = []
  /// Why EPUBs in the folder could not be read.
  private(set) var problems: [String] = []

  /// `path` may also name the database of a Calibre library.
  init(_ path: String) throws {
    self.path = path
    if !Files.isFolder(path), Path.name(of: path) == ImportFile.calibreDatabase {
      try add(library: path)
    } else {
      var visited: Set<String> = []
      try add(folder: path, visited: &visited)
    }
  }

  private mutating func add(folder: String, visited: inout Set<String>) throws {
    if let library = ImportFile.calibreLibrary(in: folder) {
      try add(library: library)
      return
    }

    let names = try Files.names(in: folder)
    let identity = ImportFile.identity(ofFolder: folder) ?? folder
    guard visited.insert(identity).inserted else { return }

    for name in names where !name.hasPrefix(".") {
      let child = Path.join(folder, name)
      let fileExtension = Path.fileExtension(of: name)
      if Files.isFolder(child) {
        guard !Files.isLink(child) else { continue }
        try add(folder: child, visited: &visited)
      } else if fileExtension == "epub" {
        add(ebook: child)
      } else if Self.mayBeImage(fileExtension: fileExtension) {
        let subfolders = String(folder.dropFirst(path.count)).pieces(between: "/")
        covers.append(LooseCover(image: child, folders: subfolders))
      }
    }
  }

  private static func mayBeImage(fileExtension: String) -> Bool {
    fileExtension.isEmpty || CoverIntake.extensions.contains(fileExtension)
      || unsupportedExtensions.contains(fileExtension)
  }

  private mutating func add(library: String) throws {
    var source = ""
    try Importer.read(ImportInput(path: library), options: ReadOptions()) { event in
      switch event {
      case .detected(let detection):
        source = detection.source ?? ""
      case .record(let record):
        guard let image = record.coverPath, Files.exists(image) else { return }
        covers.append(LooseCover(path: image, of: record, source: source))
      default:
        break
      }
    }
  }

  private mutating func add(ebook: String) {
    var hasCover = false
    do {
      try Importer.read(ImportInput(path: ebook), options: ReadOptions()) { event in
        switch event {
        case .cover:
          hasCover = true
        case .record(let record) where hasCover:
          covers.append(LooseCover(path: ebook, of: record, source: "epub"))
        default:
          break
        }
      }
    } catch {
      problems.append("\(error)")
    }
  }
}
