#include "galley/base/diagnostic.hpp"

#include <utility>

namespace galley {

std::string describe_location(const Location& location) {
  return location.file + ":" + std::to_string(location.line);
}

Diagnostic error_at(Location location, std::string code, std::string message,
                    std::vector<std::string> notes) {
  return {std::move(location), Severity::error, std::move(code), std::move(message),
          std::move(notes)};
}

Diagnostic warning_at(Location location, std::string code, std::string message,
                      std::vector<std::string> notes) {
  return {std::move(location), Severity::warning, std::move(code), std::move(message),
          std::move(notes)};
}

bool has_errors(const Diagnostics& diagnostics) {
  return find_by(diagnostics, Severity::error, &Diagnostic::severity) != nullptr;
}

Fatal::Fatal(Diagnostics diagnostics) : diagnostics_(std::move(diagnostics)) {}

Fatal::Fatal(std::string code, std::string message, std::vector<std::string> notes)
    : diagnostics_{error_at({}, std::move(code), std::move(message), std::move(notes))} {}

const char* Fatal::what() const noexcept {
  return diagnostics_.empty() ? "Galley could not run" : diagnostics_.front().message.c_str();
}

}  // namespace galley
