#pragma once

// The server is in a module that only `galley serve` loads. cpp-httplib brings OpenSSL with it, and
// starting that would take a tenth of a build in which nothing is compiled.

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace galley {

struct HttpRequest {
  std::string host;
  std::string path;
  std::map<std::string, std::string> parameters;
};

struct HttpResponse {
  int status = 200;
  std::string type;
  std::string content;
  std::string location;  ///< To redirect to.
};

/// Is called on several threads at once.
using HttpHandler = std::function<HttpResponse(const HttpRequest&)>;

/// Answers until it is destroyed, which waits for the handler to return.
class HttpServer {
 public:
  virtual ~HttpServer() = default;
  /// Port 0 is any free one. Gives the port, or nothing if it cannot be had. Call it once.
  virtual std::optional<int> listen(const std::string& address, int port) = 0;
};

/// Throws Fatal if the module cannot be loaded.
std::unique_ptr<HttpServer> make_http_server(const HttpHandler& handler);

/// The module's entry.
extern "C" [[gnu::visibility("default")]] HttpServer* galley_new_http_server(
    const HttpHandler& handler);

}  // namespace galley
