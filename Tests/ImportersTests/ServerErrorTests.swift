import XCTest

final class ServerErrorTests: XCTestCase {
  func testAnErrorBodyIsRefusedAsOne() {
    let bodies = [
      #"{"title":"Unauthorized","status":401,"detail":"Token expired"}"#,
      #"{"type":"https://example.org/out-of-credit","title":"You do not have enough credit.","balance":30,"detail":"30"}"#,
      #"{"type":"about:blank","title":"Gone"}"#, #"{"title":"Slow down","detail":"Try later"}"#,
      #"{"Title":"Oops","StatusCode":"503"}"#, #"{"title":"404 Not Found","description":"No such list"}"#,
      #"{"title":"Forbidden","code":403}"#, #"{"title":"Oops","message":"Try later","code":"E17"}"#,
      #"{"message":"Bad credentials","code":401}"#, #"{"message":"Not Found"}"#, #"{"title":"Oops","success":false}"#,
      #"{"error":{"code":401,"title":"No"}}"#, #"{"errors":[{"status":"404","title":"No such list"}]}"#,
      #"{"items":[],"error":{"code":1}}"#, #"{"data":null,"errors":[{"message":"Timeout"}]}"#,
      #"[{"title":"Oops","status":500}]"#, #"{"data":{"title":"Oops","status":500}}"#,
      "<html><head><title>502 Bad Gateway</title></head></html>", "<h1>Not Found</h1>",
      "<Error><Code>AccessDenied</Code><Message>Request has expired</Message></Error>",
      #"<problem xmlns="urn:ietf:rfc:7807"><title>Out of credit</title></problem>"#,
      "404 page not found\n", "error code: 1020", "HTTP/1.1 401 Unauthorized\r\n\r\ntitle\nEmma\n",
    ]
    for body in bodies {
      let message = refusal(try Imported(body))
      XCTAssert(message.hasPrefix("file: this is an error message from a server"), "\(body): \(message)")
    }
  }

  func testABookThatResemblesAnErrorIsImported() throws {
    let files = [
      #"{"title":"Forbidden"}"#, #"{"title":"Forbidden","status":"read","description":"A tale"}"#,
      #"{"title":"Forbidden","author":"T. Suzuma","code":404,"detail":"Signed","error":"no cover"}"#,
      #"{"title":"Forbidden","isbn":"9780141439587","status":451}"#, #"{"title":"Forbidden","type":"novel/romance"}"#,
      #"{"code":200,"message":"OK","error":false,"data":[{"title":"Forbidden"}]}"#,
      #"{"errors":["row 2 was left out"],"data":{"results":[{"title":"Forbidden"}]}}"#, "title\nForbidden\n",
    ]
    for file in files {
      XCTAssertEqual(try Imported(file).titles, ["Forbidden"], file)
    }
  }

  func testAnErrorAmongJSONLinesIsARejectedLine() throws {
    let read = try Imported(#"{"title":"Emma"}"# + "\n" + #"{"title":"Too Many Requests","status":429}"# + "\n")
    XCTAssertEqual(read.titles, ["Emma"])
    XCTAssertEqual(read.rejections.map { $0.hasPrefix("line 2: this is an error message") }, [true])
  }
}
