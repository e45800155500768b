import Glibc
import Platform

/// The files that come with the program in the archive of `make dist`. An installed program has none, and uses the
/// system's.
///
/// The libraries learn of them through environment variables, which are set before any thread starts.
enum Download {
  private static let fontsVariable: String = "FONTCONFIG_FILE"
  private static let certificatesVariable: String = "SSL_CERT_FILE"
  /// Where Debian, Fedora, openSUSE and Arch keep theirs.
  private static let certificatesOfSystems: [String] = [
    "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem",
    "/etc/ssl/cert.pem",
  ]

  /// `share/shelfie`, beside the program's `bin`.
  private static var folder: String {
    Path.join(Path.folder(of: Path.folder(of: Path.absolute("/proc/self/exe"))), "share/shelfie")
  }

  /// A folder of fontconfig's files, which it reads in the order of their names.
  private static var fontSettings: String { Path.join(folder, "font-rules") }

  static func announceFiles() {
    guard Files.exists(fontSettings) else { return }

    setenv(fontsVariable, fontSettings, 1)
    if !canWriteCache, let cache = privateTemporaryFolder() {
      setenv("XDG_CACHE_HOME", cache, 1)
    }

    // The system's certificates are kept up to date, so the archive's are only for a system that has none.
    if environment(certificatesVariable) == nil {
      let own = Path.join(folder, "certificates.crt")
      setenv(certificatesVariable, certificatesOfSystems.first(where: Files.isRegular) ?? own, 1)
    }
  }

  /// Call it before starting another program, which has fonts of its own.
  static func withdrawFonts() {
    if environment(fontsVariable) == fontSettings {
      unsetenv(fontsVariable)
    }
  }

  /// fontconfig complains unless it can keep its list of fonts somewhere.
  private static var canWriteCache: Bool {
    guard let cache = try? baseFolder("XDG_CACHE_HOME", else: ".cache") else { return false }
    let nearest = Files.exists(cache) ? cache : Path.folder(of: cache)
    return access(nearest, W_OK) == 0
  }

  /// Nil if someone else has made a folder of that name.
  private static func privateTemporaryFolder() -> String? {
    let path = Path.join(environment("TMPDIR") ?? "/tmp", "shelfie-cache-\(geteuid())")
    try? Files.makeFolder(path, mode: 0o700)
    guard Files.statusOfLink(path)?.st_uid == geteuid(), !Files.isLink(path) else { return nil }
    return path
  }
}
