#include "galley/run/preamble.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include <array>
#include "galley/base/text.hpp"
#include "galley/cpp/standard_headers.hpp"

namespace galley {
namespace {

bool is_standard(std::string_view header) {
  return header.starts_with('<') && header.find_first_of("./") == header.npos;
}

bool opens_condition(const Directive& directive) { return directive.name.starts_with("if"); }

bool sets_macro(const Directive& directive) { return !directive.macro().empty(); }

bool steers(const Directive& directive) {
  return sets_macro(directive) || opens_condition(directive) || directive.name.starts_with("el") ||
         directive.name == "endif";
}

/// Copies each snippet's includes, and the directives before them that may change what they mean.
/// A macro is undone once it has steered the includes, and defined again where its snippet stands.
class Gatherer {
 public:
  explicit Gatherer(const Omissions& omitted) : omitted_(omitted) {}

  void add(std::size_t index, const Snippet& snippet, const Outline& outline) {
    snippet_ = index;
    const bool is_shared = snippet.kind == Snippet::Kind::definitions;
    if (snippet.resets) restore_macros(0);
    const std::size_t lines_before = lines_.size();
    const std::size_t macros_before = macros_.size();
    int conditions = 0;
    for (const Directive& directive : outline.directives) {
      if (is_hoisted(directive)) {
        add_include(directive, conditions > 0);
      } else if (steers(directive) &&
                 (conditions > 0 || opens_condition(directive) || sets_macro(directive))) {
        conditions += opens_condition(directive) - (directive.name == "endif");
        if (sets_macro(directive)) save_macro(directive);
        lines_.push_back(line_for(directive));
      }
    }
    for (; conditions > 0; --conditions) emit("#endif");
    if (last_include_ > lines_before) {
      if (!is_shared) restore_macros(macros_before);
      needed_lines_ = lines_.size();
      needed_macros_ = macros_;
    } else if (!is_shared) {
      lines_.resize(lines_before);
      macros_.resize(macros_before);
    }
  }

  Preamble finish() {
    lines_.resize(needed_lines_);
    macros_ = needed_macros_;
    const bool touches_assert = std::ranges::any_of(
        lines_, [](const auto& line) { return line.text.starts_with("#define NDEBUG"); });
    restore_macros(0);
    if (touches_assert) emit("#include <cassert>");
    Preamble preamble;
    for (const auto& [header, line] : standard_) preamble.lines.push_back(line);
    append(preamble.lines, lines_);
    return preamble;
  }

 private:
  [[nodiscard]] Preamble::Line line_for(const Directive& directive) const {
    return {fmt::format("#{} {}", directive.name, directive.operand), snippet_, directive.line,
            directive.name == "include" ? directive.operand : ""};
  }

  void emit(std::string text) { lines_.push_back({std::move(text), snippet_, 1}); }

  // Standard headers go first, out of the reach of the chapter's macros.
  void add_include(const Directive& include, bool is_conditional) {
    if (is_in_prelude(include.operand) || omitted_.headers.contains(include.operand)) return;
    if (value_in(omitted_.written, snippet_).contains(include.operand)) return;
    if (is_standard(include.operand) && !is_conditional) {
      standard_.emplace(include.operand, line_for(include));
      return;
    }
    if (!is_conditional && !included_.insert(include.operand).second) return;
    lines_.push_back(line_for(include));
    lines_.back().is_conditional = is_conditional;
    last_include_ = lines_.size();
  }

  void save_macro(const Directive& directive) {
    macros_.push_back(directive.macro());
    emit(fmt::format("#pragma push_macro(\"{}\")", macros_.back()));
  }

  void restore_macros(std::size_t kept) {
    for (; macros_.size() > kept; macros_.pop_back()) {
      emit(fmt::format("#pragma pop_macro(\"{}\")", macros_.back()));
    }
  }

  const Omissions& omitted_;
  std::size_t snippet_ = 0;
  std::map<std::string, Preamble::Line> standard_;
  std::set<std::string> included_;
  std::vector<Preamble::Line> lines_;
  std::vector<std::string> macros_;
  std::size_t last_include_ = 0;
  // The state after the last snippet that has an include. Later directives are dropped.
  std::size_t needed_lines_ = 0;
  std::vector<std::string> needed_macros_;
};

}  // namespace

bool shares_includes(const Snippet& snippet) {
  using enum Snippet::Kind;
  return snippet.fails.empty() &&
         is_among(snippet.kind, std::array{statements, program, definitions, lab});
}

std::string Preamble::Line::header_file_name() const {
  return header.size() > 2 ? fs::path(header.substr(1, header.size() - 2)).filename().string() : "";
}

bool Preamble::Line::includes_other_than_standard() const {
  return !header.empty() && !is_standard(header);
}

std::string Preamble::text() const {
  if (lines.empty()) return "";
  std::string all = fmt::format("#line 1 \"{}\"\n", file_name);
  for (const Line& line : lines) all.append(line.text).append("\n");
  return all;
}

bool is_hoisted(const Directive& directive) {
  return directive.name == "include" && (directive.depth == 0 || is_standard(directive.operand));
}

Preamble gather_preamble(const std::vector<Snippet>& snippets, const std::vector<Outline>& outlines,
                         const Omissions& omitted, const std::vector<std::size_t>& indices) {
  Gatherer gatherer(omitted);
  for (const std::size_t index : indices) {
    if (!omitted.snippets.contains(index)) gatherer.add(index, snippets[index], outlines[index]);
  }
  return gatherer.finish();
}

}  // namespace galley
