#include "galley/run/prerequisites.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "galley/base/scanning.hpp"

namespace galley {
namespace {

/// Without their namespaces, which a `using` may have made needless.
std::set<std::string> bare_names(const std::set<std::string>& names) {
  std::set<std::string> bare;
  for (const std::string& name : names) bare.insert(name.substr(name.rfind(':') + 1));
  return bare;
}

bool names_any(const Outline& outline, const std::set<std::string>& names) {
  return std::ranges::any_of(outline.identifiers,
                             [&](const std::string& name) { return names.contains(name); });
}

/// The `defs` in scope, as a chapter is read from top to bottom.
class DefinitionScope {
 public:
  DefinitionScope(const ChapterCode& code, std::vector<Prerequisites>& all)
      : code_(code), all_(all) {}

  void visit(std::size_t index) {
    const Snippet& snippet = code_.snippet(index);
    if (snippet.resets) {
      declarers_.clear();
      ambient_.reset();
    }
    using enum Snippet::Kind;
    if (snippet.kind != statements && snippet.kind != lab && snippet.kind != definitions) return;
    if (ambient_) all_[index].snippets.insert(*ambient_);
    for (const std::string& name : code_.outline(index).identifiers) {
      if (const auto found = declarers_.find(name); found != declarers_.end())
        all_[index].snippets.insert(found->second);
    }
    if (snippet.kind == definitions && snippet.fails.empty()) add(index);
  }

 private:
  /// Whether it can matter to code that does not name it, as an operator or a `using` can.
  [[nodiscard]] bool acts_unnamed(const Piece& piece) const {
    if (piece.kind == Piece::Kind::test || piece.kind == Piece::Kind::directive) return false;
    if (piece.kind == Piece::Kind::variable && piece.declares.size() == 1) {
      // Its initializer may change an earlier variable.
      return !(piece.initializer && piece.initializer->is_const) &&
             std::ranges::any_of(
                 piece.words, [&](const std::string& word) { return declarers_.contains(word); });
    }
    return piece.declares.empty() || piece.words.contains("operator");
  }

  void add(std::size_t index) {
    const Example& example = code_.example(index);
    std::set<std::string> names;
    bool is_ambient = !example.is_readable;
    for (const Piece& piece : example.pieces) {
      is_ambient = is_ambient || acts_unnamed(piece);
      names.merge(bare_names(piece.declares));
      if (!piece.owner.empty()) names.insert(piece.owner);
    }
    for (const Directive& directive : code_.outline(index).directives) {
      if (directive.name == "define") names.insert(directive.macro());
      is_ambient = is_ambient || directive.name == "include";
    }
    names.erase("*");
    for (const std::string& name : names) {
      // Overloads, and a declaration and its definition, go together.
      const auto [known, is_new] = declarers_.try_emplace(name, index);
      if (!is_new) all_[std::exchange(known->second, index)].snippets.insert(index);
    }
    if (is_ambient) ambient_ = index;
  }

  const ChapterCode& code_;
  std::vector<Prerequisites>& all_;
  std::map<std::string, std::size_t> declarers_;  ///< The latest, which leads to the others.
  std::optional<std::size_t> ambient_;            ///< The latest that all code leans on.
};

void add_loans(const std::vector<CaseResult>& verdicts, std::vector<Prerequisites>& all) {
  std::map<std::size_t, std::set<std::size_t>> lenders;
  for (const CaseResult& verdict : verdicts) {
    if (!verdict.lenders.empty()) lenders[verdict.parts.front()] = verdict.lenders;
  }
  for (const auto& [borrower, own] : lenders) {
    // In a long line of borrowers, each would otherwise list all before it.
    const std::set<std::size_t> implied = value_in(lenders, *own.rbegin());
    std::set<std::size_t>& needed = all[borrower].snippets;
    std::ranges::set_difference(own, implied, std::inserter(needed, needed.end()));
  }
}

void add_section(const ChapterCode& code, const Section& section, std::vector<Prerequisites>& all) {
  const WrittenFiles files = section.written.files();
  std::set<std::string> declared;
  for (const auto& file : files) {
    for (const std::size_t chunk : file->chunks)
      declared.merge(bare_names(code.chapter().program->chunks[chunk].names));
  }
  const auto add_files = [&](std::size_t index) {
    // Every case is linked with the written sources, whether it calls them or not.
    if (!section.written.included.empty() || names_any(code.outline(index), declared))
      all[index].files = files;
  };
  for (const std::size_t index : section.definitions) {
    if (!section.guests.contains(index) && !code.outline(index).tests.empty()) add_files(index);
  }
  for (const Case& each : section.cases) {
    for (std::size_t i = 0; i < each.parts.size(); ++i) {
      if (i > 0) all[each.parts[i]].snippets.insert(each.parts[i - 1]);
      add_files(each.parts[i]);
    }
  }
}

}  // namespace

std::vector<Prerequisites> prerequisites_of(const CaseResults& chapter) {
  const ChapterCode& code = *chapter.code;
  std::vector<Prerequisites> all(code.chapter().snippets.size());
  const std::set<std::string> prelude = bare_names(code.prelude_names());
  DefinitionScope scope(code, all);
  for (std::size_t index = 0; index < all.size(); ++index) {
    scope.visit(index);
    const std::vector<std::size_t>& samples = code.snippet(index).samples;
    all[index].snippets.insert(samples.begin(), samples.end());
    all[index].prelude = names_any(code.outline(index), prelude);
  }
  add_loans(chapter.verdicts, all);
  for (const Section* section : chapter.sections) add_section(code, *section, all);
  return all;
}

}  // namespace galley
