import TestSupport
import XCTest

/// `make install`, `make uninstall` and `make setup`, with fake system programs.
final class InstallTests: XCTestCase {
  private let make = "/usr/bin/make -s -C '\(Shelfie.project)' BINARY='\(Shelfie.binary)'"

  func testInstallAndUninstall() throws {
    let shelfie = try Shelfie()
    let place = "DESTDIR=\"$PWD/a stage\" PREFIX=/opt"
    XCTAssertEqual(
      try shelfie.shell("\(make) install \(place) && cd 'a stage/opt' && find . -type f -size +1 | sort").lines,
      [
        "./bin/shelfie", "./share/bash-completion/completions/shelfie", "./share/doc/shelfie/genre-model-license",
        "./share/fish/vendor_completions.d/shelfie.fish",
        "./share/man/man1/shelfie.1", "./share/zsh/site-functions/_shelfie",
      ])
    XCTAssertEqual(try shelfie.shell("'a stage/opt/bin/shelfie' --version").output, try shelfie.run("--version").output)
    XCTAssertEqual(try shelfie.shell("\(make) uninstall \(place) && find 'a stage' -type f").lines, [])
  }

  func testSetUpSaysWhatIsMissing() throws {
    let shelfie = try Shelfie()
    try shelfie.shell("mkdir bin && ln -s $(command -v bash find) bin")
    let setUp = "PATH=$PWD/bin \(make) setup"
    XCTAssertTrue(try shelfie.shell(setUp, status: 2).errors.contains("./swiftly init"))
    try shelfie.folder.write("bin/swift", "#!/bin/sh\necho Swift version 5.6.5\n")
    XCTAssertTrue(try shelfie.shell("chmod +x bin/swift; " + setUp, status: 2).errors.contains("./swiftly init"))
    try shelfie.folder.write("bin/swift", "#!/bin/sh\necho Swift version 6.0.3\n")
    XCTAssertTrue(try shelfie.shell(setUp, status: 2).errors.contains("libsqlite3-dev"))
    try shelfie.shell(setUp + " SKIP_PACKAGES=1")
  }

  func testSetUpInstallsSwiftOnlyFromAPackageOfVersion6() throws {
    for (version, isInstalled) in [("5.6.5-2", false), ("6.0.3-2", true)] {
      let shelfie = try Shelfie()
      let programs = [
        "id": "echo 0", "apt-cache": "echo 'Candidate: \(version)'",
        "dpkg-query": "[ \"$4\" != swiftlang ] && echo 'ii '",
        "apt-get": "[ \"$1\" = update ] || echo Swift version \(version) > \(shelfie.folder.path("installed"))",
        "swift": "cat \(shelfie.folder.path("installed"))",
      ]
      for (name, script) in programs {
        try shelfie.folder.write("bin/" + name, "#!/bin/sh\n\(script)\n")
      }
      let outcome = try shelfie.shell("chmod +x bin/*; PATH=$PWD/bin:$PATH \(make) setup", status: isInstalled ? 0 : 2)
      XCTAssertEqual(outcome.lines, isInstalled ? ["Installing swiftlang"] : [])
    }
  }

  func testSetUpInstallsOnlyWhatIsMissingWithSudo() throws {
    let shelfie = try Shelfie()
    let programs = [
      "swift": "echo Swift version 6.0.3", "apt-get": "", "id": "echo 1000", "sudo": "echo \"sudo $*\"",
      "dpkg-query": "[ \"$4\" != libpng-dev ] && echo 'ii '",
    ]
    for (name, script) in programs {
      try shelfie.folder.write("bin/" + name, "#!/bin/sh\n\(script)\n")
    }
    XCTAssertEqual(
      try shelfie.shell("chmod +x bin/*; PATH=$PWD/bin:$PATH \(make) setup").lines,
      [
        "Installing libpng-dev", "sudo apt-get update",
        "sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends libpng-dev",
      ])
  }
}
