#include "galley/serve/preview_server.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <mutex>

#include "galley/base/cache.hpp"
#include "galley/base/diagnostic.hpp"
#include "galley/base/text.hpp"
#include "galley/serve/http_server.hpp"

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
                                                        {".mjs", "text/javascript; charset=utf-8"},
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
  std::optional<int> port;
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
  /// Last, so that it stops before what its handler reads is gone.
  std::unique_ptr<HttpServer> server;

  [[nodiscard]] std::string revision() const { return digest(site_version + diagnostics); }

  /// Holds the request until there is news for a page that has seen `seen`, or a while has passed.
  std::string status(const std::string& seen) {
    std::unique_lock lock(mutex);
    changed.wait_for(lock, std::chrono::seconds(15), [&] { return closing || seen != revision(); });
    return fmt::format(R"({{"revision": "{}", "site": "{}", "failed": {}, "diagnostics": {}}})",
                       revision(), site_version, failed, quote_json(diagnostics));
  }

  HttpResponse answer(const HttpRequest& request) {
    if (!names_this_machine(request.host))
      return {403, "text/plain", "The preview answers only to localhost.\n"};
    if (request.path == "/.preview/status")
      return {200, "application/json", status(value_in(request.parameters, "seen"))};
    std::string path = request.path.substr(request.path.starts_with('/') ? 1 : 0);
    if (path.empty() || path.ends_with('/')) path += "index.html";

    const std::lock_guard guard(mutex);
    const FileSet& files = own_files.contains(path) ? own_files : site;
    const auto file = files.find(path);
    if (file == files.end() && site.contains(path + "/index.html"))
      return {.status = 302, .location = "/" + encode_url_path(path) + "/"};
    if (file == files.end())
      return {404, content_type("missing.html"), with_live_script(missing_page, site_version)};
    return {200, content_type(path),
            path.ends_with(".html") ? with_live_script(file->second, site_version) : file->second};
  }
};

PreviewServer::PreviewServer(std::optional<int> port) : state_(std::make_unique<State>()) {
  const int first = port.value_or(usual_port);
  const int last = port.value_or(usual_port + 20);
  const auto answer = [state = state_.get()](const HttpRequest& request) {
    return state->answer(request);
  };
  for (int each = first; !state_->port && each <= last; ++each) {
    state_->server = make_http_server(answer);
    state_->port = state_->server->listen(loopback, each);
  }
  if (!state_->port) {
    throw Fatal("port-busy", fmt::format("cannot listen on port {}", first),
                {"another program may be using it; choose one with --port"});
  }
}

PreviewServer::~PreviewServer() {
  const std::lock_guard guard(state_->mutex);
  state_->closing = true;
  state_->changed.notify_all();
}

int PreviewServer::port() const { return *state_->port; }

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
