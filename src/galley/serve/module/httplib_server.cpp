#include <httplib.h>

#include <thread>

#include "galley/serve/http_server.hpp"

namespace galley {
namespace {

void send_response(const HttpResponse& response, httplib::Response& reply) {
  reply.set_header("Cache-Control", "no-store");
  reply.set_header("X-Content-Type-Options", "nosniff");
  reply.status = response.status;
  if (response.location.empty()) {
    reply.set_content(response.content, response.type);
  } else {
    reply.set_redirect(response.location, response.status);
  }
}

class HttplibServer final : public HttpServer {
 public:
  explicit HttplibServer(const HttpHandler& handler) {
    // Each visible page keeps one request waiting.
    server_.new_task_queue = [] { return new httplib::ThreadPool(24); };
    server_.set_keep_alive_max_count(1);
    server_.set_keep_alive_timeout(1);
    server_.set_pre_routing_handler([handler](const httplib::Request& request, auto& reply) {
      send_response(handler({request.get_header_value("Host"),
                             request.path,
                             {request.params.begin(), request.params.end()}}),
                    reply);
      return httplib::Server::HandlerResponse::Handled;
    });
    // The library's default, SO_REUSEPORT, would let two previews share one port.
    server_.set_socket_options([](socket_t socket) {
      const int on = 1;
      ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
  }

  ~HttplibServer() override { server_.stop(); }

  std::optional<int> listen(const std::string& address, int port) override {
    if (port != 0 && !server_.bind_to_port(address, port)) return std::nullopt;
    if (port == 0) port = server_.bind_to_any_port(address);
    if (port < 0) return std::nullopt;
    listener_ = std::jthread([this] { server_.listen_after_bind(); });
    // Stopping a server that has not yet started does nothing.
    while (!server_.is_running()) std::this_thread::yield();
    return port;
  }

 private:
  httplib::Server server_;
  std::jthread listener_;
};

}  // namespace

HttpServer* galley_new_http_server(const HttpHandler& handler) {
  return new HttplibServer(handler);
}

}  // namespace galley
