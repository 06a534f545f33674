#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "galley/base/diagnostic.hpp"
#include "galley/toolchain/builder.hpp"

namespace galley {

/// The author's file that every snippet sees. It is compiled once, with Galley's own headers.
class Prelude {
 public:
  /// `file` is from the root, or absolute. `includes` are read before it.
  Prelude(const Compiler& compiler, const fs::path& root, const std::string& file,
          std::string_view includes);

  /// What each unit starts with.
  [[nodiscard]] const std::string& text() const { return text_; }
  void compile(Builder& builder, bool precompiles);

  [[nodiscard]] bool compiles() const { return product_ && product_->file; }
  [[nodiscard]] const Product* precompiled() const {
    return is_precompiled_ && compiles() ? &*product_ : nullptr;
  }
  /// At its own lines.
  [[nodiscard]] Diagnostics faults() const;
  [[nodiscard]] bool has_read(const fs::path& file) const;
  /// For a header as an include names it: "<map>".
  [[nodiscard]] bool has_included(std::string_view header) const;

 private:
  const Compiler& compiler_;
  fs::path root_;
  fs::path file_;
  std::string text_;
  std::optional<Product> product_;
  bool is_precompiled_ = false;
  std::set<fs::path> headers_;  ///< By their real paths.
};

}  // namespace galley
