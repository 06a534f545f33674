#include "galley/check/api_names.hpp"

#include <fmt/format.h>

#include "galley/model/tree.hpp"

namespace galley {

Diagnostics check_symbols(const Page& page, const Reference& reference) {
  Diagnostics diagnostics;
  for_each_of_kind<node::Code>(page.root, [&](const node::Code& code, const Node& node) {
    const std::string name = documented_name(code.code, reference);
    if (name.empty() || reference.symbols.contains(name) || reference.namespaces.contains(name))
      return;
    diagnostics.push_back(error_at(
        page.source.locate(node.span), "unknown-symbol",
        fmt::format("the API reference has no `{}`", name),
        {symbol_hint(
            name, reference,
            "inline code that starts with a documented namespace must name a symbol in it")}));
  });
  return diagnostics;
}

}  // namespace galley
