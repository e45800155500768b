import CCurl
import Glibc

/// One request in progress, with the state that libcurl's callbacks share.
///
/// The callbacks enforce what libcurl's options cannot: the size of the body after decompression, the time that a
/// server may stay silent, cancellation, and the rule on private addresses.
final class Transfer {
  private let curl: UnsafeMutableRawPointer?
  private let request: CurlHandle.Request
  private let receive: HTTPClient.Receiver
  private var receivedCount: Int = 0
  private var lastReceived: ContinuousClock.Instant = .now
  /// The last private address to which a socket was refused.
  private var refusedAddress: IPAddress?
  /// An error cannot pass through libcurl, so this keeps the reason for which a callback stopped it.
  private var failure: (any Error)?

  init(_ request: CurlHandle.Request, on curl: UnsafeMutableRawPointer?, receive: @escaping HTTPClient.Receiver) {
    self.request = request
    self.curl = curl
    self.receive = receive
  }

  /// Sends the request, and returns when the whole reply has come.
  func perform() throws {
    installCallbacks()
    let code = withExtendedLifetime(self) { libcurl.easy_perform(curl) }
    // Closing a connection later must not call back into this object.
    curl_set_callbacks(curl, nil, nil, nil, nil)

    guard code == CURLE_OK else {
      throw failure ?? HTTPError(request.address, cause(of: code))
    }
  }

  private func installCallbacks() {
    let onBody: curl_write_callback = { start, _, count, context in
      guard let transfer = Transfer.from(context) else { return 0 }
      return transfer.receiveBody(UnsafeRawBufferPointer(start: start, count: count))
    }
    let onProgress: curl_xferinfo_callback = { context, _, _, _, _ in
      // Any result but 0 stops the transfer.
      guard let transfer = Transfer.from(context), transfer.shouldContinue() else { return 1 }
      return 0
    }
    let onOpenSocket: curl_opensocket_callback = { context, _, target in
      guard let target, let transfer = Transfer.from(context) else { return CURL_SOCKET_BAD }
      return transfer.openSocket(to: target)
    }
    curl_set_callbacks(curl, Unmanaged.passUnretained(self).toOpaque(), onBody, onProgress, onOpenSocket)
  }

  private static func from(_ context: UnsafeMutableRawPointer?) -> Transfer? {
    guard let context else { return nil }
    return Unmanaged<Transfer>.fromOpaque(context).takeUnretainedValue()
  }

  private var wasSent: Bool { curl_get_number(curl, CURLINFO_REQUEST_SIZE) > 0 }

  private func cause(of code: CURLcode) -> HTTPError.Cause {
    if code == CURLE_COULDNT_CONNECT, let refusedAddress { return .privateAddress(refusedAddress) }
    guard wasSent else { return .unreachable(Self.reason(for: code)) }
    if code == CURLE_OPERATION_TIMEDOUT { return .timedOut }
    return .broken(Self.reason(for: code))
  }

  /// libcurl's message, with its first letter in lower case.
  private static func reason(for code: CURLcode) -> String {
    guard let text = libcurl.easy_strerror(code) else { return "" }
    let message = String(cString: text)
    return message.prefix(1).lowercased() + message.dropFirst()
  }

  /// Returns how many bytes it took. Taking fewer than all stops the transfer.
  private func receiveBody(_ bytes: UnsafeRawBufferPointer) -> Int {
    lastReceived = .now
    receivedCount += bytes.count

    let announcedCount = Int(curl_get_offset(curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T))
    guard max(receivedCount, announcedCount) <= request.limits.bytes else {
      failure = HTTPError(request.address, .tooLarge(limit: request.limits.bytes))
      return 0
    }

    // The body of a redirect or of an error page is dropped.
    guard curl_get_number(curl, CURLINFO_RESPONSE_CODE) == 200 else { return bytes.count }
    do {
      try receive(bytes)
      return bytes.count
    } catch {
      failure = error
      return 0
    }
  }

  private func shouldContinue() -> Bool {
    if request.settings.isCancelled() {
      failure = HTTPError(request.address, .cancelled)
    } else if wasSent, lastReceived.duration(to: .now) > request.settings.stallTime {
      failure = HTTPError(request.address, .timedOut)
    }
    return failure == nil
  }

  private func openSocket(to target: UnsafeMutablePointer<curl_sockaddr>) -> Int32 {
    if request.route == .publicOnly {
      let address = Self.address(of: target)
      guard let address, address.isPublic else {
        refusedAddress = address
        return CURL_SOCKET_BAD
      }
    }
    let type = target.pointee.socktype | Int32(SOCK_CLOEXEC.rawValue)
    return socket(target.pointee.family, type, target.pointee.protocol)
  }

  private static func address(of target: UnsafeMutablePointer<curl_sockaddr>) -> IPAddress? {
    // The address runs past the end of its declared type, so it is read in place.
    guard let socketAddress = target.pointer(to: \.addr) else { return nil }
    return IPAddress(socket: socketAddress)
  }
}
