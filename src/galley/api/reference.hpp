#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "galley/base/build_context.hpp"
#include "galley/base/diagnostic.hpp"
#include "galley/base/files.hpp"
#include "galley/model/book.hpp"

namespace galley {

/// The Doxygen reference of a book's [api] sources. Empty if it has none.
struct Reference {
  std::set<std::string, std::less<>> namespaces;
  /// By qualified name, the page and anchor from the site's api/ folder.
  std::map<std::string, std::string, std::less<>> symbols;
  /// What each `symbol=` fence of the book quotes, by the name as written.
  std::map<std::string, Quotation, std::less<>> quotations;
  FileSet pages;  ///< From api/. Left empty unless asked for.
  Diagnostics diagnostics;
};

/// Runs Doxygen. Its warnings, and a `symbol=` that names nothing, are errors.
Reference build_reference(const Book& book, BuildContext& context, bool with_pages);

/// A note that names the symbol which `written` most likely means, else `otherwise`.
std::string symbol_hint(std::string_view written, const Reference& reference,
                        std::string otherwise);

/// The code that a snippet shows, be it its own or quoted.
const std::string& shown_code(const Snippet& snippet, const Reference& reference);

/// The qualified name that inline code such as "sim::Clock::advance(ticks)" starts with, if it is
/// in a documented namespace; else empty. The symbol need not exist.
std::string documented_name(std::string_view code, const Reference& reference);

}  // namespace galley
