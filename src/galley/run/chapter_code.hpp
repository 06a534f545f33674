#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <functional>
#include <map>
#include "galley/cpp/example.hpp"
#include "galley/cpp/outline.hpp"
#include "galley/model/book.hpp"
#include "galley/run/plan.hpp"
#include "galley/run/preamble.hpp"
#include "galley/toolchain/compiler_messages.hpp"
#include "galley/toolchain/toolchain.hpp"
#include "galley/value/data.hpp"

namespace galley {

/// A place in a snippet, counted from the start of its code.
struct SnippetPlace {
  std::size_t snippet = 0;
  int line = 0;                         ///< In its code, from 1; 0 for its fence.
  int column = 0;                       ///< In bytes, from 1; 0 for the whole line.
  std::optional<std::size_t> borrower;  ///< The later snippet for which this is a copy.
  std::optional<std::size_t> comment;   ///< The result comment for which this was generated.

  /// The snippet in whose case the place is.
  [[nodiscard]] std::size_t owner() const { return borrower.value_or(snippet); }
};

/// A place in a snippet or a written file, as a text names it.
struct PlaceInText {
  Span span;
  Location location;  ///< Its line is 0 if the text gives none.
  std::optional<std::size_t> snippet;
};

/// The includes and `defs` that all the cases of a translation unit see.
struct SharedCode {
  Preamble preamble;
  std::vector<std::size_t> definitions;
  bool recorded = false;  ///< A benchmark obeys NDEBUG; elsewhere `assert` always checks.
  WrittenView written;
};

/// Writes a chapter's snippets as C++, and maps the places in a tool's messages back to the
/// author's files. To the compiler each snippet is a file of its own, named after its code, so a
/// snippet can move without being compiled again.
class ChapterCode {
 public:
  ChapterCode(const Book& book, const Chapter& chapter);

  [[nodiscard]] const Chapter& chapter() const { return chapter_; }
  [[nodiscard]] const fs::path& root() const { return root_; }
  /// The chapter's folder, from the book's root.
  [[nodiscard]] const std::string& folder() const { return folder_; }
  [[nodiscard]] const Config& config() const { return config_; }
  /// Those that the prelude's own text declares.
  [[nodiscard]] const std::set<std::string>& prelude_names() const { return prelude_names_; }
  [[nodiscard]] const Snippet& snippet(std::size_t index) const { return chapter_.snippets[index]; }
  [[nodiscard]] const Outline& outline(std::size_t index) const { return outlines_[index]; }
  [[nodiscard]] const Example& example(std::size_t index) const { return examples_[index]; }
  /// Those of its includes that lead to a written file, as written.
  [[nodiscard]] const std::set<std::string>& written_includes(std::size_t index) const {
    return written_includes_[index];
  }
  /// Whether it may be read as a reader would, and not only as it is written.
  [[nodiscard]] bool is_plain(std::size_t index) const;
  /// Whether it is plain, and could be taken apart.
  [[nodiscard]] bool is_readable(std::size_t index) const;
  [[nodiscard]] bool is_readable(const Case& subject) const;
  /// The first snippet that this one can take a name from.
  [[nodiscard]] std::size_t start_of_scope(std::size_t index) const;
  /// Its file name to the compiler: a digest of its code and that of the chain before it.
  [[nodiscard]] const std::string& name(std::size_t index) const { return names_[index]; }
  /// The file names of the code that is generated for it, whose places `find` knows too.
  [[nodiscard]] std::string name_of_copy(std::size_t index, std::size_t borrower) const;
  [[nodiscard]] std::string name_of_probe(std::size_t index, std::size_t comment) const;
  [[nodiscard]] std::string name_of_frame(std::size_t index) const;
  /// The digest in its name, for identifiers.
  [[nodiscard]] std::string id(std::size_t index) const;

  /// The includes of `fails` snippets count only if these are among `also`.
  [[nodiscard]] SharedCode shared_code(const Section& section, const Omissions& omitted = {},
                                       const std::vector<std::size_t>& also = {}) const;
  [[nodiscard]] Preamble preamble_of(const std::vector<std::size_t>& indices,
                                     const Omissions& omitted) const;
  /// The standard headers that a unit of this shared code and these snippets gets unasked.
  [[nodiscard]] std::set<std::string> headers(const SharedCode& shared_code,
                                              const std::vector<std::size_t>& parts) const;
  /// False if the case could change how its neighbours in a unit compile, as a macro would.
  [[nodiscard]] bool can_share_unit(const Case& subject) const;
  /// Whether it could share one but for braces that its last snippet leaves open.
  [[nodiscard]] bool leaves_braces_open(const Case& subject) const;
  /// The cases must need the same headers. `closes_braces` adds those that they leave open.
  [[nodiscard]] CompileUnit unit(const SharedCode& shared_code,
                                 const std::vector<const Case*>& cases,
                                 bool closes_braces = false) const;
  /// A unit up to its snippets, with these standard headers.
  [[nodiscard]] CompileUnit head(const SharedCode& shared_code,
                                 const std::set<std::string>& headers) const;
  /// The rest: the `defs`, and among them the code of each case, given by its last snippet.
  [[nodiscard]] std::string body(const SharedCode& shared_code,
                                 std::map<std::size_t, std::string> cases) const;
  /// A case as it is written. `place` may give the code of each part, by its index in the case.
  [[nodiscard]] std::string case_code(
      const Case& subject, const std::function<std::string(std::size_t)>& place = {}) const;
  /// See lab_source. `cuts` are left out of the `defs`, by snippet.
  [[nodiscard]] CompileUnit lab_unit(const SharedCode& seen, std::size_t lab,
                                     std::string_view signature,
                                     const std::map<std::size_t, std::vector<Span>>& cuts) const;
  /// For a `program_file` on disk.
  [[nodiscard]] CompileJob program_job(std::size_t index) const;
  /// What $GALLEY_CASE must be for the runner to pick this case.
  [[nodiscard]] std::string selector(const Case& subject) const;
  /// The same, where even a program has been laid out as a case.
  [[nodiscard]] std::string case_selector(const Case& subject) const;

  /// Nothing for a place in a real file.
  [[nodiscard]] std::optional<SnippetPlace> find(const CodePlace& place,
                                                 const Preamble& preamble = {}) const;
  /// The listing's line, for a place in a written file.
  [[nodiscard]] std::optional<Location> find_written(const CodePlace& place) const;
  /// Every "snippet-…:LINE" and "written-…:LINE" in a text, such as a sanitizer's report.
  [[nodiscard]] std::vector<PlaceInText> places_in(std::string_view text) const;
  /// The text with the author's file and line in place of each of them.
  [[nodiscard]] std::string with_real_places(std::string_view text) const;
  /// Output in which `__FILE__` of a written file is its path, as it is for the reader.
  [[nodiscard]] std::string with_written_paths(std::string text) const;
  [[nodiscard]] Location locate(const SnippetPlace& place) const;
  [[nodiscard]] Location locate_origin(const Origin& origin) const;
  /// "chapters/02-bounce.md:18"
  [[nodiscard]] std::string describe(const SnippetPlace& place) const;

 private:
  [[nodiscard]] const WrittenFile* written_file_at(std::string_view text) const;
  [[nodiscard]] bool keeps_to_itself(const Case& subject) const;
  [[nodiscard]] std::string placed_code(std::size_t index) const;
  [[nodiscard]] std::string definitions_code(std::size_t index) const;

  const Chapter& chapter_;
  const Config& config_;
  fs::path root_;
  std::string folder_;
  bool has_lab_ = false;
  std::vector<Outline> outlines_;
  std::vector<std::string> names_;
  std::map<std::string, std::size_t, std::less<>> indices_;  ///< By name.
  std::vector<Example> examples_;
  std::vector<std::set<std::string>> written_includes_;
  std::set<std::string> prelude_names_;
};

}  // namespace galley
