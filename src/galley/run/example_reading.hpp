#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <map>
#include <string>
#include "galley/run/compile_faults.hpp"
#include "galley/run/lending.hpp"

namespace galley {

/// A snippet, and one of its result comments.
using CommentId = std::pair<std::size_t, std::size_t>;

/// One way to make a program of a case. Shapes cannot tell all that a compiler can, so a reading
/// that is refused leads to the next.
struct ExampleReading {
  bool is_as_written = false;        ///< Nothing is lifted or borrowed.
  bool owes_try_as_written = false;  ///< Only its shape said that it cannot compile so.
  LoanTerms terms;
  bool is_wrapped = false;  ///< In a namespace of its own, even if it seems to need the global one.
  bool returns_status = false;   ///< It is the inside of a `main`.
  bool lifts_macros = false;     ///< A statement that is a macro call defines something.
  bool is_turned = false;        ///< It stands on the other side of its doc comment's namespace.
  bool has_predefined = false;   ///< With the macros of the Doxyfile.
  bool is_guess = false;         ///< If it is refused too, an earlier reading's errors say more.
  std::set<CommentId> unprobed;  ///< What looks at their subjects does not compile.
  std::set<CommentId> untyped;   ///< The word after `throws` is no type.
  std::set<CommentId> refused;   ///< Their lines are refused, as they say.
  std::map<CommentId, std::string>
      missing_names;            ///< Of those, the ones refused for no better reason.
  std::set<CommentId> dropped;  ///< Their lines stay commented out, though nothing refused them.

  /// The code of the snippet that this reading leaves out.
  [[nodiscard]] std::vector<Span> left_out(const ChapterCode& code, std::size_t snippet) const;
};

/// What is known of a case before any snippet has a verdict.
struct Prospects {
  bool is_readable = false;    ///< Its snippets are plain, and could be taken apart.
  bool has_comments = false;   ///< Some can be checked.
  bool must_be_read = false;   ///< It has an elision, or borrows a name that the prelude has too.
  bool needs_reading = false;  ///< That, or by its shape it cannot compile as it is written.
  bool borrows = false;
  bool reads_otherwise = false;  ///< To read it might mend it.
};

/// `lending` is one that has been told nothing.
Prospects prospects_of(const ChapterCode& code, const Lending& lending, const Case& subject);

/// `was_refused` if the case is known not to compile as it is written.
ExampleReading first_reading(const ChapterCode& code, const Case& subject,
                             const Prospects& prospects, bool was_refused);

/// A reading, with what came of it.
struct RefusedReading {
  const Case& subject;
  const Prospects& prospects;
  const ExampleReading& reading;
  const Loan& loan;
  const std::vector<BuildFault>& faults;
};

/// Nothing if the errors are the example's own.
std::optional<ExampleReading> next_reading(const ChapterCode& code, const RefusedReading& refused);
/// The same reading without the statements that it let in from comments, if there are any.
std::optional<ExampleReading> without_commented_code(const ChapterCode& code, const Case& subject,
                                                     const ExampleReading& reading);

/// As in `DEFINE_TRAITS(Point, x, y);`, unless it looks like a check.
bool is_macro_statement(const Example& example, const Piece& piece);

}  // namespace galley
