#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "galley/run/example_reading.hpp"

namespace galley {

/// One snippet's code for a compiler, piece by piece. Each piece keeps its line and column, and
/// comes with the probes that look at what its result comments are about.
class ExampleText {
 public:
  /// A part of the case itself.
  ExampleText(const ChapterCode& code, const Case& subject, std::size_t part,
              const ExampleReading& reading);
  /// A copy for a later snippet, which has no probes.
  ExampleText(const ChapterCode& code, std::size_t snippet, std::size_t borrower,
              const Lender& lender);

  [[nodiscard]] const Example& example() const { return code_.example(snippet_); }
  [[nodiscard]] bool lacks(const Piece& piece) const { return is_left_out(piece, left_out_); }
  [[nodiscard]] bool lifts(const Piece& piece) const;

  [[nodiscard]] std::string placed(Span span) const;
  /// A piece as it stands outside functions.
  [[nodiscard]] std::string definition(std::size_t piece) const;
  /// A piece as it stands in a function.
  [[nodiscard]] std::string statement(std::size_t piece) const;
  /// What must run after the piece has.
  [[nodiscard]] std::string probes_after(std::size_t piece) const;
  /// All of it in its own order.
  [[nodiscard]] std::string as_written() const;

 private:
  struct Wrapper {
    std::string before;
    std::string after;
    bool takes_expression = false;  ///< It goes around the statement without its semicolon.
  };

  ExampleText(const ChapterCode& code, std::size_t snippet, std::string name,
              std::vector<Span> left_out, bool lifts_macros);
  void add_probe(std::size_t comment, std::size_t piece, int number, bool is_typed);
  [[nodiscard]] std::string position(std::size_t offset, const std::string& name) const;

  const ChapterCode& code_;
  std::size_t snippet_;
  std::string name_;
  std::vector<Span> left_out_;
  bool lifts_macros_;
  std::string text_;
  std::vector<std::size_t> line_starts_{0};
  std::map<std::size_t, Wrapper> wrappers_;  ///< By piece, as are the probes.
  std::map<std::size_t, std::string> probes_;
};

/// The number under which a case reports for a comment. The next number is for what it sees one
/// statement later.
int probe_number(const ChapterCode& code, const Case& subject, std::size_t part,
                 std::size_t comment);

/// False for `// throws` under `throws=`, and for all comments under `fails`.
bool is_result(const Snippet& snippet, const ResultComment& comment);

}  // namespace galley
