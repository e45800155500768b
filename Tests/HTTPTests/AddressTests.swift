import HTTP
import XCTest

final class AddressTests: XCTestCase {
  func testAddressesInsideTheMachineOrItsNetworkAreNotPublic() throws {
    let inside = """
      127.0.0.1 127.255.0.9 127.1 2130706433 0x7f000001 0177.0.0.1 0.0.0.0 10.0.0.1 10.255.255.255 172.16.0.0
      172.31.255.255 192.168.1.1 169.254.169.254 100.64.0.1 100.127.255.255 198.19.0.1 224.0.0.1 255.255.255.255
      :: ::1 [::1] fe80::1 fe80::1%eth0 fc00::1 fdff::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::ffff:a00:1 ::10.0.0.1
      64:ff9b::192.168.0.1 64:ff9b:1::1 2002:7f00:1:: 2001::1 2001:db8::1
      """
    for text in inside.split(whereSeparator: \.isWhitespace) {
      XCTAssertFalse(try XCTUnwrap(IPAddress(String(text))).isPublic, "\(text)")
    }
  }

  func testAddressesNextToPrivateBlocksArePublic() throws {
    let outside = """
      1.0.0.0 9.255.255.255 11.0.0.0 126.255.255.255 128.0.0.0 172.15.255.255 172.32.0.0 192.167.255.255 192.169.0.0
      169.253.255.255 169.255.0.0 100.63.255.255 100.128.0.0 223.255.255.255 2600::1 2001:200::1 ::ffff:11.0.0.1
      64:ff9b::11.0.0.1 2002:b00:1::
      """
    for text in outside.split(whereSeparator: \.isWhitespace) {
      XCTAssertTrue(try XCTUnwrap(IPAddress(String(text))).isPublic, "\(text)")
    }
    XCTAssertNil(IPAddress("books.example"))
  }

  func testOnlyWebURLsAreAddresses() {
    for text in [
      "file:///etc/hostname", "ftp://a.example/b", "gopher://a.example", "data:,x", "a.example/b", "http://", "",
      "http://a.example/\r\nX: y", "http://a.example/\0",
    ] {
      XCTAssertNil(WebAddress(text), text)
    }
  }

  func testTheHostIsWhatFollowsTheCredentials() throws {
    let address = try XCTUnwrap(WebAddress("HTTP://good.example:pass@Other.Example:81/a b/é.jpg?key=secret#top"))
    XCTAssertEqual(address.text, "http://other.example:81/a%20b/%C3%A9.jpg?key=secret")
    XCTAssertEqual(address.description, "http://other.example:81/a%20b/%C3%A9.jpg")
  }

  func testParametersAreEncodedAndReplaced() {
    let address = WebAddress("https://a.example/x/?page=3&k=v")?.appending("/y").setting(["page": "1", "q": "C++ & é"])
    XCTAssertEqual(address?.text, "https://a.example/x/y?k=v&page=1&q=C%2B%2B%20%26%20%C3%A9")
  }

  func testProxiesFollowTheUsualVariables() throws {
    let environment = ["HTTPS_PROXY": "secure", "all_proxy": "any", "no_proxy": "near.example, .home.example"]
    let expected: [String: String?] = [
      "https://a.example": "secure", "http://a.example": "any", "https://near.example": nil,
      "https://x.home.example": nil, "https://notnear.example": "secure", "http://127.0.0.1:9": nil,
    ]
    for (url, proxy) in expected {
      XCTAssertEqual(Proxy.chosen(for: try XCTUnwrap(WebAddress(url)).origin, in: environment), proxy, url)
    }
  }
}
