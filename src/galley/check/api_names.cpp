#include "galley/check/api_names.hpp"

#include <fmt/format.h>

#include "galley/base/text.hpp"

namespace galley {
namespace {

std::string symbol_hint(const std::string& name, const Reference& reference) {
  const std::string last_part = name.substr(name.rfind(':') + 1);
  std::vector<std::string> names;
  std::optional<std::string> moved;
  for (const auto& [symbol, address] : reference.symbols) {
    names.push_back(symbol);
    if (!moved && symbol.ends_with("::" + last_part)) moved = symbol;
  }
  const std::optional<std::string> meant = moved ? moved : nearest(name, names);
  return meant ? fmt::format("did you mean `{}`?", *meant)
               : "inline code that starts with a documented namespace must name a symbol in it";
}

void visit(const Node& node, const Page& page, const Reference& reference, Diagnostics& found) {
  for (const Node& child : node.children) visit(child, page, reference, found);
  const auto* code = node.as<node::Code>();
  if (code == nullptr) return;
  const std::string name = documented_name(code->code, reference);
  if (name.empty() || reference.symbols.contains(name) || reference.namespaces.contains(name)) {
    return;
  }
  found.push_back(error_at(page.source.locate(node.span), "unknown-symbol",
                           fmt::format("the API reference has no `{}`", name),
                           {symbol_hint(name, reference)}));
}

}  // namespace

Diagnostics check_symbols(const Page& page, const Reference& reference) {
  Diagnostics diagnostics;
  if (!reference.namespaces.empty()) visit(page.root, page, reference, diagnostics);
  return diagnostics;
}

}  // namespace galley
