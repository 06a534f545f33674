#include "galley/source/markdown/draft.hpp"

#include <utility>

#include "galley/source/limits.hpp"

namespace galley {
namespace {

/// Each diagnostic holds its line, so one on a huge line counts for more.
constexpr std::size_t line_bytes_per_fault = 4096;

void report(Draft& draft, Severity severity, Span span, std::string code, std::string message,
            std::vector<std::string> notes) {
  if (draft.overwhelmed()) return;
  Location location = draft.page.source.locate(span);
  draft.faults += 1 + location.line_text.size() / line_bytes_per_fault;
  draft.diagnostics.push_back(
      {location, severity, std::move(code), std::move(message), std::move(notes)});
  if (draft.overwhelmed()) {
    draft.diagnostics.push_back(error_at(std::move(location), "too-many-faults",
                                         "too many faults in this file; the rest are not shown"));
  }
}

}  // namespace

void Draft::error(Span span, std::string code, std::string message,
                  std::vector<std::string> notes) {
  report(*this, Severity::error, span, std::move(code), std::move(message), std::move(notes));
}

void Draft::warn(Span span, std::string code, std::string message, std::vector<std::string> notes) {
  report(*this, Severity::warning, span, std::move(code), std::move(message), std::move(notes));
}

bool Draft::overwhelmed() const { return faults >= max_faults_per_page; }

}  // namespace galley
