#include "galley/serve/http_server.hpp"

#include <dlfcn.h>

#include "galley/base/diagnostic.hpp"
#include "galley/base/files.hpp"

namespace galley {

std::unique_ptr<HttpServer> make_http_server(const HttpHandler& handler) {
  void* const module = ::dlopen(compiled_resource("http.so").c_str(), RTLD_NOW);
  void* const entry = module == nullptr ? nullptr : ::dlsym(module, "galley_new_http_server");
  if (entry == nullptr) throw Fatal("file-error", "cannot load the web server", {::dlerror()});
  const auto make = reinterpret_cast<decltype(&galley_new_http_server)>(entry);
  return std::unique_ptr<HttpServer>(make(handler));
}

}  // namespace galley
