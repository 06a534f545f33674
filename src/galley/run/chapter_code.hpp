#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "galley/cpp/outline.hpp"
#include "galley/model/book.hpp"
#include "galley/run/plan.hpp"
#include "galley/run/preamble.hpp"
#include "galley/toolchain/compiler_messages.hpp"

namespace galley {

struct SnippetPlace {
  std::size_t snippet = 0;
  int line = 0;    ///< In its code, from 1; 0 for its fence.
  int column = 0;  ///< In bytes, from 1; 0 for the whole line.
};

/// What stands before and between the cases of a unit.
struct SharedCode {
  Preamble preamble;
  std::vector<std::size_t> definitions;
};

/// Writes a chapter's snippets as C++, and finds the way back. To the compiler each snippet is a
/// file of its own, named after its code, so nothing made from it depends on where it stands.
class ChapterCode {
 public:
  ChapterCode(const Book& book, const Chapter& chapter);

  [[nodiscard]] const Chapter& chapter() const { return chapter_; }
  [[nodiscard]] const fs::path& root() const { return root_; }
  /// The chapter's folder, from the book's root.
  [[nodiscard]] const std::string& folder() const { return folder_; }
  [[nodiscard]] bool has_lab() const { return has_lab_; }
  [[nodiscard]] const Snippet& snippet(std::size_t index) const { return chapter_.snippets[index]; }
  [[nodiscard]] const Outline& outline(std::size_t index) const { return outlines_[index]; }
  /// Stands for the snippet's code and for that of the chain before it.
  [[nodiscard]] const std::string& name(std::size_t index) const { return names_[index]; }

  /// See gather_preamble for `also`.
  [[nodiscard]] SharedCode shared_code(const Section& section, const Omissions& omitted = {},
                                       const std::vector<std::size_t>& also = {}) const;
  /// The standard headers that a unit of this shared_code and these snippets gets unasked.
  [[nodiscard]] std::set<std::string> headers(const SharedCode& shared_code,
                                              const std::vector<std::size_t>& parts) const;
  /// False if the case could change how its neighbours in a unit compile, as a macro would.
  [[nodiscard]] bool can_share_unit(const Case& subject) const;
  /// To be compiled after book/prelude.hpp. The cases must need the same headers.
  [[nodiscard]] std::string unit(const SharedCode& shared_code,
                                 const std::vector<const Case*>& cases) const;
  /// The includes and definitions that a lab sees, then its body as that of `signature`, such as
  /// "void book::lab::run_lab()". The caller puts a prelude of its own first.
  [[nodiscard]] std::string lab_unit(std::size_t lab, std::string_view signature) const;
  /// What $GALLEY_CASE must be for the runner to pick this case.
  [[nodiscard]] std::string selector(const Case& subject) const;

  /// Nothing for a place in a real file.
  [[nodiscard]] std::optional<SnippetPlace> find(const CodePlace& place,
                                                 const Preamble& preamble = {}) const;
  /// Every "snippet-…:LINE" in a text, such as a sanitizer's report.
  [[nodiscard]] std::vector<SnippetPlace> find_mentions(std::string_view text) const;
  /// The text with the chapter's file and today's lines in place of each such mention.
  [[nodiscard]] std::string with_real_places(std::string_view text) const;
  [[nodiscard]] Location locate(const SnippetPlace& place) const;
  /// "chapters/02-bounce.md:18"
  [[nodiscard]] std::string describe(const SnippetPlace& place) const;

 private:
  struct Mention {
    Span span;
    std::size_t snippet = 0;
    int line = 0;
  };

  [[nodiscard]] std::vector<Mention> mentions(std::string_view text) const;
  [[nodiscard]] std::string placed_code(std::size_t index, bool marks_test_ends = false) const;
  [[nodiscard]] std::string case_code(const Case& subject) const;
  [[nodiscard]] std::string head(const SharedCode& shared_code,
                                 const std::vector<std::size_t>& parts) const;

  const Chapter& chapter_;
  fs::path root_;
  std::string folder_;
  bool has_lab_ = false;
  std::vector<Outline> outlines_;
  std::vector<std::string> names_;
};

}  // namespace galley
