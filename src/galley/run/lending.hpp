#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "galley/run/chapter_code.hpp"

namespace galley {

/// What a snippet has to offer to later ones.
struct Lender {
  enum class Offer {
    all,
    definitions,  ///< It compiles, but cannot be run again, so it gives no variables.
    aliases,      ///< It does not compile, but its sound `using` lines still stand.
    nothing,
  };

  Offer offer = Offer::all;
  std::vector<Span> left_out;  ///< Code that is refused, or is said to be.
  bool lifts_macros = false;   ///< Its statements that are macro calls define something.

  bool operator==(const Lender&) const = default;
};

/// What a case asks of the snippets before it, besides the names that it can be seen to lack.
struct LoanTerms {
  std::set<std::string> names;  ///< The compiler missed these.
  bool is_frugal = false;       ///< No `using` lines, and nothing that only goes with a type.
  bool is_direct = false;       ///< A variable comes as it was left where it was declared.
};

/// The code of earlier snippets that a case needs.
struct Loan {
  std::map<std::size_t, std::set<std::size_t>> pieces;  ///< By snippet.
  std::set<std::size_t> replayed;   ///< The snippets whose statements run again.
  std::set<std::size_t> consulted;  ///< Those whose offers it rests on.
  bool has_extras = false;          ///< It would be smaller if it were frugal.
  bool has_go_betweens = false;     ///< It would be smaller if it were direct.
  bool hides_prelude = false;       ///< A name in it is also the prelude's.
};

/// Finds where the names that an example does not declare come from.
class Lending {
 public:
  /// Until told otherwise, it takes each snippet to hold.
  explicit Lending(const ChapterCode& code);

  [[nodiscard]] Loan borrow(const Case& subject, const LoanTerms& terms = {}) const;
  [[nodiscard]] const Lender& lender(std::size_t index) const { return lenders_[index]; }
  void set_lender(std::size_t index, Lender lender) { lenders_[index] = std::move(lender); }

 private:
  friend class Borrower;
  using Index = std::map<std::string, std::vector<std::size_t>, std::less<>>;

  const ChapterCode& code_;
  std::vector<Lender> lenders_;
  // Each gives snippets, in order.
  Index declarers_;
  Index users_;
  Index attachers_;
  std::vector<std::size_t> with_using_lines_;
};

/// Whether it would do the same, and go on, if it ran in a later snippet's process.
bool can_run_again(const Snippet& snippet);
/// Whether all of the piece is in one of the spans.
bool is_left_out(const Piece& piece, const std::vector<Span>& spans);
/// Whether it can stand only outside functions, or is at home there.
bool is_definition(const Piece& piece);

}  // namespace galley
