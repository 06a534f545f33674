#pragma once

#include "galley/api/reference.hpp"
#include "galley/model/book.hpp"
#include "galley/model/results.hpp"

namespace galley {

/// What became of one block of code. Each has exactly one status, so their counts add up.
struct Listing {
  enum class Status {
    run,
    cached,
    compiled,  ///< `defs`, `norun`, or a `fails` that failed as it should.
    failed,
    known,        ///< It failed, and the baseline lists it.
    not_reached,  ///< For a fault that is reported elsewhere.
    ignored,
    unchecked,  ///< Only shown: a language that Galley does not run, or source that nothing
                ///< compiles.
    quoted,     ///< From a file that the book compiles.
  };

  static constexpr std::size_t digest_digits = 16;

  std::string file;
  int line = 0;
  Status status = Status::unchecked;
  // What a baseline needs, for an example that is in no chapter.
  std::string digest;  ///< Of its code and pinned output.
  int last_line = 0;
  Diagnostics faults;  ///< Some may stand outside its lines.
};

struct Verdicts;

/// Whether a snippet is shown though nothing compiles it.
bool is_unchecked(const Snippet& snippet, const Results& results, const Reference& reference);

/// The snippets and unchecked blocks of each chapter that runs, by chapter.
std::vector<Listing> list_listings(const Book& book, const Results& results,
                                   const Reference& reference, const Verdicts& verdicts);

}  // namespace galley
