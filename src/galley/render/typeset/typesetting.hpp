#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "galley/api/reference.hpp"
#include "galley/base/build_context.hpp"
#include "galley/model/book.hpp"

namespace galley {

/// HTML for the formulas and code of a book. The script engine starts only for those that the cache
/// has not seen.
class Typesetting {
 public:
  void add_formulas(const Book& book, BuildContext& context);
  void add_code(const Book& book, const Reference& reference, BuildContext& context);

  struct Formula {
    bool ok = false;
    /// HTML in which the formula's Nth claim has data-claim="N"; or why KaTeX refused it.
    std::string_view text;
  };

  [[nodiscard]] Formula formula(const node::Math& math) const;
  /// No element crosses a line end. Code in an unknown language is only escaped.
  [[nodiscard]] std::string code(std::string_view text, std::string_view language) const;

 private:
  std::unordered_map<std::string, std::string> formulas_;
  std::unordered_map<std::string, std::string> code_;
};

/// The TeX of a formula, with each claim as its text alone.
std::string plain_tex(const node::Math& math);

}  // namespace galley
