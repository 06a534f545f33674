#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "galley/cpp/token_run.hpp"
#include "galley/model/book.hpp"
#include "galley/value/expression.hpp"

namespace galley {

/// The number in the author's file of a snippet's first line of code.
int first_line_of(const Snippet& snippet);

/// Finds the lines to mark for what a chapter published. A run reports only one line of the call.
class PublishingLines {
 public:
  explicit PublishingLines(const Chapter& chapter) : chapter_(chapter) {}

  /// A snippet, and a line of its code from 1.
  using Line = std::pair<std::size_t, int>;
  /// The whole call, and for a table each use of its variable. If a function of `defs` made the
  /// call: the lines that spell the name or its start, or else the whole snippet.
  std::set<Line> of(const Use& use);

 private:
  struct Code {
    explicit Code(const std::string& text);
    /// Where a word or a string stands, in order.
    const std::vector<std::size_t>& places_of(std::string_view token);

    TokenRun tokens;
    std::map<std::string_view, std::vector<std::size_t>> places;  ///< Filled when first needed.
    std::map<int, std::vector<std::size_t>> calls;                ///< That publish, by each line.
    std::vector<std::size_t> scope_ends;  ///< For each token, the brace that closes its block.
  };

  Code& code_of(std::size_t snippet);
  /// From a token to the end of the call that it starts, if it starts one.
  void add_call(std::size_t snippet, std::size_t at, std::set<Line>& lines);
  void add_table_uses(std::size_t snippet, std::size_t variable, std::set<Line>& lines);
  std::set<Line> lines_naming(std::size_t snippet, std::string name);

  const Chapter& chapter_;
  std::map<std::size_t, Code> code_;
};

}  // namespace galley
