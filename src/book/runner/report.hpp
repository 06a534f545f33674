#pragma once

// The report of one case: lines of tab-separated fields, in the file that $GALLEY_REPORT names.
// Nothing here allocates or needs a constructor to have run, since a snippet may replace
// `operator new`, and a library may read a variable before `main`.

#include <string_view>

#include "../backend.hpp"

namespace book::runner {

/// Whose doings are reported. An example that runs again for a later one publishes nothing, and a
/// copy of the process tells only what it was made to look at.
enum class Audience { all, unseen, aside };

void set_audience(Audience audience);
Audience audience();

/// One line of the report. Other threads wait while it lives.
class Record {
 public:
  explicit Record(std::string_view tag);
  ~Record();
  Record(const Record&) = delete;
  Record& operator=(const Record&) = delete;

  Record& text(std::string_view field);
  /// Adds to the last field.
  Record& more(std::string_view piece);
  Record& number(long long field);
  Record& place(backend::Place where);
  /// A letter for the type, a colon, and the shortest text that reads back as the same bits.
  Record& datum(const backend::Datum& field);
  /// Lets the line wait in memory. A crash may lose it, but then the case has failed anyway.
  void defer() { deferred_ = true; }

 private:
  bool deferred_ = false;
};

/// Writes a line that is only a tag.
inline void record_mark(std::string_view tag) { const Record line(tag); }

/// The value of an environment variable, or "", without it counting as an input of the case.
const char* setting(std::string_view name);
/// Has each fork reported, and made at a moment when no line is half written.
void report_forks();
/// A fork that does not count as a program that the case started.
int fork_unreported();
/// Reports a fault that leaves no point in going on, and ends the process.
[[noreturn]] void give_up(backend::Place place, std::string_view code, std::string_view message);

}  // namespace book::runner
