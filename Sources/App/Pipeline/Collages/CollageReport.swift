import Collage
import Platform

/// What making collages did.
package struct CollageReport: Sendable {
  /// A collage that is in its file.
  package struct Entry: Sendable {
    package let path: String
    package let collage: Collage
    package let picture: Picture
    /// False when the file already held this picture and was left untouched.
    package let isChanged: Bool
  }

  package var entries: [Entry] = []
  package var files: FileChanges = FileChanges()
  /// The groups that got no picture, for having fewer books than were asked for.
  package var smallGroups: [String] = []

  /// Whether the path is that of the picture which is made while there are no groups.
  package static func showsAllBooks(_ path: String) -> Bool { CollageNames.isUngrouped(path) }

  package var changedCount: Int { entries.count(where: \.isChanged) }

  /// Each warning once, however many pictures it concerns.
  package var warnings: [CollageWarning] { entries.flatMap(\.picture.warnings).withoutRepeats(by: \.self) }
}
