#include "galley/serve/preview_server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <condition_variable>
#include <mutex>
#include <thread>

#include "galley/base/cache.hpp"
#include "galley/base/diagnostic.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr int usual_port = 4000;

/// A page of another site can point its own name at 127.0.0.1; the Host header gives it away.
bool names_this_machine(const std::string& host) {
  const std::string name = ascii_lower(host.substr(0, host.rfind(':')));
  return name == loopback || name == "localhost";
}

std::string content_type(const std::string& path) {
  static const std::map<std::string, std::string> types{{".html", "text/html; charset=utf-8"},
                                                        {".css", "text/css; charset=utf-8"},
                                                        {".js", "text/javascript; charset=utf-8"},
                                                        {".csv", "text/csv; charset=utf-8"},
                                                        {".txt", "text/plain; charset=utf-8"},
                                                        {".json", "application/json"},
                                                        {".pdf", "application/pdf"},
                                                        {".svg", "image/svg+xml"},
                                                        {".png", "image/png"},
                                                        {".jpg", "image/jpeg"},
                                                        {".jpeg", "image/jpeg"},
                                                        {".gif", "image/gif"},
                                                        {".webp", "image/webp"},
                                                        {".mp4", "video/mp4"},
                                                        {".woff2", "font/woff2"}};
  return value_in(types, ascii_lower(fs::path(path).extension().string()),
                  "application/octet-stream");
}

std::string with_live_script(std::string page, const std::string& site_version) {
  return page.insert(
      std::min(page.size(), page.rfind("</body>")),
      fmt::format(R"(<script src="/.preview/live.js" data-site="{}"></script>)", site_version));
}

}  // namespace

struct PreviewServer::State {
  httplib::Server server;
  std::thread listener;
  int port = -1;
  const FileSet own_files{{".preview/live.js", read_file(resource("serve/live.js"))},
                          {".preview/live.css", read_file(resource("serve/live.css"))}};
  const std::string missing_page = read_file(resource("serve/missing.html"));

  std::mutex mutex;
  std::condition_variable changed;
  bool closing = false;
  FileSet site;
  std::string site_version = "none";
  bool failed = false;
  std::string diagnostics;

  [[nodiscard]] std::string revision() const { return digest(site_version + diagnostics); }

  /// Holds the request until there is news for a page that has seen `seen`, or a while has passed.
  std::string status(const std::string& seen) {
    std::unique_lock lock(mutex);
    changed.wait_for(lock, std::chrono::seconds(15), [&] { return closing || seen != revision(); });
    return fmt::format(R"({{"revision": "{}", "site": "{}", "failed": {}, "diagnostics": {}}})",
                       revision(), site_version, failed, quote_json(diagnostics));
  }

  void answer(const httplib::Request& request, httplib::Response& response) {
    response.set_header("Cache-Control", "no-store");
    response.set_header("X-Content-Type-Options", "nosniff");
    if (!names_this_machine(request.get_header_value("Host"))) {
      response.status = 403;
      response.set_content("The preview answers only to localhost.\n", "text/plain");
      return;
    }
    if (request.path == "/.preview/status") {
      response.set_content(status(request.get_param_value("seen")), "application/json");
      return;
    }
    std::string path = request.path.substr(request.path.starts_with('/') ? 1 : 0);
    if (path.empty() || path.ends_with('/')) path += "index.html";

    const std::lock_guard guard(mutex);
    const FileSet& files = own_files.contains(path) ? own_files : site;
    const auto file = files.find(path);
    response.status = file != files.end() ? 200 : 404;
    if (file == files.end() && site.contains(path + "/index.html")) {
      response.set_redirect("/" + encode_url_path(path) + "/");
    } else if (file == files.end() || path.ends_with(".html")) {
      response.set_content(
          with_live_script(file == files.end() ? missing_page : file->second, site_version),
          content_type("page.html"));
    } else {
      response.set_content(file->second, content_type(path));
    }
  }

  void bind(std::optional<int> wanted) {
    // The library's default, SO_REUSEPORT, would let two previews share one port.
    server.set_socket_options([](socket_t socket) {
      const int on = 1;
      ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    if (wanted == 0) port = server.bind_to_any_port(loopback);
    const int first = wanted.value_or(usual_port);
    const int last = wanted.value_or(usual_port + 20);
    for (int each = first; port < 0 && each <= last; ++each) {
      if (server.bind_to_port(loopback, each)) port = each;
    }
    if (port < 0) {
      throw Fatal("port-busy", fmt::format("cannot listen on port {}", first),
                  {"another program may be using it; choose one with --port"});
    }
  }
};

PreviewServer::PreviewServer(std::optional<int> port) : state_(std::make_unique<State>()) {
  httplib::Server& server = state_->server;
  // Each visible page keeps one request waiting.
  server.new_task_queue = [] { return new httplib::ThreadPool(24); };
  server.set_keep_alive_max_count(1);
  server.set_keep_alive_timeout(1);
  server.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& reply) {
    state_->answer(request, reply);
    return httplib::Server::HandlerResponse::Handled;
  });
  state_->bind(port);
  state_->listener = std::thread([&server] { server.listen_after_bind(); });
  // Stopping a server that has not yet started does nothing.
  while (!server.is_running()) std::this_thread::yield();
}

PreviewServer::~PreviewServer() {
  {
    const std::lock_guard guard(state_->mutex);
    state_->closing = true;
  }
  state_->changed.notify_all();
  state_->server.stop();
  state_->listener.join();
}

int PreviewServer::port() const { return state_->port; }

void PreviewServer::show_site(FileSet site, std::string warnings) {
  Key version("site");
  for (const auto& [path, content] : site) version.add(path).add(digest(content));
  const std::lock_guard guard(state_->mutex);
  state_->site = std::move(site);
  state_->site_version = version.digest();
  state_->failed = false;
  state_->diagnostics = std::move(warnings);
  state_->changed.notify_all();
}

void PreviewServer::show_errors(std::string diagnostics) {
  const std::lock_guard guard(state_->mutex);
  state_->failed = true;
  state_->diagnostics = std::move(diagnostics);
  state_->changed.notify_all();
}

}  // namespace galley
