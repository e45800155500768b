import Imaging
import TestSupport
import XCTest

@testable import Collage

final class FingerprintTests: XCTestCase {
  private let place = PixelRect(x: 10, y: 10, width: 60, height: 90)

  /// The fingerprint of a picture that shows only this element.
  private func fingerprint(of element: Scene.Element) throws -> String {
    let size = PixelSize(width: 200, height: 200)
    let scene = Scene(size: size, unit: 1, theme: "light", elements: [element], remarks: [])
    return try Artwork(title: "Test", altText: "A test.", scene: scene, maxBytes: nil, covers: CoverCache()).fingerprint
  }

  /// The fingerprints of the book's cover and of its spine.
  private func fingerprints(of book: CollageBook) throws -> [String] {
    let cover = Scene.Cover(book: book, rect: place)
    let spine = Scene.Spine(book: book, rect: place, pose: .standing, color: .black)
    return try [fingerprint(of: .cover(cover)), fingerprint(of: .spine(spine))]
  }

  /// A book whose words do not depend on its id.
  private func emma(id: Int, cover: String) -> CollageBook {
    book(id, title: "Emma", cover: cover) { $0.contributors[0].name = "Jane Austen" }
  }

  private func writeCover(named name: String, in folder: ScratchFolder) throws -> String {
    try folder.write(name, bytes: picture(60, 90, Color(0x2040C0)).png())
  }

  func testTheFingerprintChangesWithASpinesPose() throws {
    let poses: [Scene.Spine.Pose] = [.standing, .lying, .blank]
    let fingerprints = try poses.map { pose in
      try fingerprint(of: .spine(Scene.Spine(book: book(1), rect: place, pose: pose, color: .black)))
    }
    XCTAssertEqual(Set(fingerprints).count, 3)
  }

  func testTheFingerprintChangesWithACoversFinish() throws {
    let finishes: [Scene.Cover.Finish] = [
      .object, .loose, .flat,
      .plain(shadow: 0.3, blur: 2, drop: 1, hairline: nil),
      .plain(shadow: 0.3, blur: 2, drop: 1, hairline: .black),
    ]
    let fingerprints = try finishes.map { finish in
      try fingerprint(of: .cover(Scene.Cover(book: book(1), rect: place, finish: finish)))
    }
    XCTAssertEqual(Set(fingerprints).count, 5)
  }

  func testTheFingerprintIgnoresABooksIDAndItsCoversFolder() throws {
    let folder = try ScratchFolder()
    let otherFolder = try ScratchFolder()
    // The cover files must outlive the fingerprints, which include their lengths.
    defer { withExtendedLifetime([folder, otherFolder]) {} }
    let cover = try writeCover(named: "a.png", in: folder)
    let movedCover = try writeCover(named: "a.png", in: otherFolder)
    let renamedCover = try writeCover(named: "b.png", in: folder)
    XCTAssertNotEqual(movedCover, cover)

    let original = try fingerprints(of: emma(id: 1, cover: cover))
    XCTAssertEqual(try fingerprints(of: emma(id: 2, cover: cover)), original)
    XCTAssertEqual(try fingerprints(of: emma(id: 1, cover: movedCover)), original)

    // A cover is named by its content, so another name counts as another cover.
    let renamed = try fingerprints(of: emma(id: 1, cover: renamedCover))
    XCTAssert(Set(renamed).isDisjoint(with: original))
  }
}
