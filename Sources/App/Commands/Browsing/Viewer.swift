import Glibc

/// The desktop's program for a kind of file.
enum Viewer {
  /// The viewer is watched for two seconds in all.
  private static let checkCount: Int = 100
  private static let microsecondsBetweenChecks: UInt32 = 20_000

  /// False if there is none. `path` must start with "/" or "./", so that it cannot pass for an option.
  static func open(_ path: String) -> Bool {
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    // The viewer outlives this program, and must not hold its pipes open.
    for stream in [STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO] {
      posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0)
    }
    let arguments = [strdup("xdg-open"), strdup(path), nil]
    defer {
      posix_spawn_file_actions_destroy(&actions)
      for argument in arguments {
        free(argument)
      }
    }

    var child: pid_t = 0
    Download.withdrawFonts()
    guard posix_spawnp(&child, "xdg-open", &actions, nil, arguments, environ) == 0 else { return false }
    return hasFoundViewer(child)
  }

  /// xdg-open fails quickly if it finds no viewer. If it is still running, it has become the viewer.
  private static func hasFoundViewer(_ child: pid_t) -> Bool {
    var status: Int32 = 0
    for _ in 0..<checkCount {
      if waitpid(child, &status, WNOHANG) == child { return status == 0 }
      usleep(microsecondsBetweenChecks)
    }
    return true
  }
}
