#include "galley/run/written_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "galley/base/text.hpp"
#include "galley/run/lending.hpp"
#include "galley/run/listing_checks.hpp"
#include "galley/run/written_use.hpp"

namespace galley {
namespace {

class ChapterPlanner {
 public:
  explicit ChapterPlanner(const ChapterCode& code)
      : code_(code),
        chapter_(code.chapter()),
        resolver_(code.config()),
        uses_(code, resolver_),
        checks_(code, resolver_, plan_) {}

  ChapterPlan run() && {
    if (chapter_.program == nullptr) {
      plan_.sections = plan_sections(chapter_);
    } else {
      const Lending lending(code_);
      for (const Section& section : plan_sections(chapter_)) part(section, lending);
    }
    for (std::size_t index = 0; index < chapter_.snippets.size(); ++index) {
      if (code_.snippet(index).kind == Snippet::Kind::program_file) add_program_file(index);
    }
    checks_.finish();
    return std::move(plan_);
  }

 private:
  bool require_whole(const WrittenFiles& files, std::size_t snippet) {
    if (!are_whole(files))
      plan_.refusals.push_back(refusal_for_gaps(code_, files, snippet,
                                                "by the snippet at " + code_.describe({snippet})));
    return are_whole(files);
  }

  [[nodiscard]] bool needs(const WrittenUse& use, const WrittenUnit& source) const {
    return !use.includers.empty() || uses_.declare_any({source.file}, use.identifiers);
  }

  WrittenView view_of(const WrittenUse& use, std::size_t place) {
    const auto& tree = code_.snippet(place).written;
    if (tree == nullptr) return {};
    WrittenView view{uses_.included_by(use.includers, place)};
    view.linked = resolver_.linked_with(*tree, view.included);
    // A snippet about something else may stand where a file is half written.
    std::erase_if(view.linked, [&](const WrittenUnit& source) {
      return !are_whole(source.reads) && !needs(use, source);
    });
    return view;
  }

  /// The path of a file that some code uses at the snippet `from`, and that is not the same at
  /// `to`.
  std::optional<std::string> changed_file(const WrittenUse& use, std::size_t from, std::size_t to) {
    WrittenView before = view_of(use, from);
    std::erase_if(before.linked, [&](const WrittenUnit& source) { return !needs(use, source); });
    for (const auto& file : before.files()) {
      if (code_.snippet(to).written->at(file->path)->text != file->text) return file->path;
    }
    return std::nullopt;
  }

  bool refuse(std::size_t snippet, std::string code, std::string message, std::string note) {
    plan_.refusals.push_back(result_without_run({snippet}, SnippetResult::Status::failed,
                                                {error_at(code_.locate({snippet}), std::move(code),
                                                          std::move(message), {std::move(note)})}));
    return false;
  }

  /// A chain is compiled as one, so its first snippets would get files that come after them.
  bool require_same_files(const Case& chain, const WrittenUse& use) {
    for (std::size_t at = 1; at < chain.parts.size(); ++at) {
      if (const auto path = changed_file(use, chain.parts[at - 1], chain.parts[at])) {
        return refuse(
            chain.parts[at], "bad-continue",
            fmt::format("a chain cannot go on across a change to {}, which it uses", *path),
            "remove `continue`, so that this snippet is built with the new version");
      }
    }
    return true;
  }

  /// Likewise, a borrowed variable is computed again, and would not have the value that it had.
  bool require_same_variables(const Case& subject, const Loan& loan) {
    const std::size_t place = subject.parts.back();
    for (const auto& [lender, pieces] : loan.pieces) {
      if (code_.snippet(lender).kind == Snippet::Kind::definitions) continue;
      const WrittenUse use = uses_.use_of({lender}, true);
      const auto path = changed_file(use, lender, place);
      for (const std::size_t index : path ? pieces : std::set<std::size_t>{}) {
        const Piece& piece = code_.example(lender).pieces[index];
        const bool is_computed = loan.replayed.contains(lender) ||
                                 uses_.declare_any(view_of(use, lender).files(), piece.uses);
        if (!is_computed || !(piece.is_variable() || piece.acts())) continue;
        return refuse(
            place, "outdated-variable",
            fmt::format("this takes a variable from the snippet at {}, and {} has changed since",
                        code_.describe({lender}), *path),
            "declare it anew here; to compare two versions, publish a value from each");
      }
    }
    return true;
  }

  /// The section for a case or `defs`: one of `known`, or a new one. Null if it cannot be built.
  Section* section_for(const Section& whole, const WrittenUse& use, std::size_t place,
                       std::map<Texts, std::size_t>& known) {
    WrittenView view = view_of(use, place);
    if (!require_whole(view.files(), place)) return nullptr;
    Texts key = view.identity();
    std::set<std::string> includes;
    for (const std::size_t index : use.includers)
      includes.insert(code_.written_includes(index).begin(), code_.written_includes(index).end());
    key.push_back(fmt::format("{} {} {}", fmt::join(includes, " "), fmt::join(use.definitions, " "),
                              key.empty() || code_.snippet(place).fails.empty()));
    const auto [found, is_new] = known.try_emplace(key, plan_.sections.size());
    if (is_new) plan_.sections.push_back({.recorded = whole.recorded, .written = std::move(view)});
    Section& section = plan_.sections[found->second];
    section.includers.insert(use.includers.begin(), use.includers.end());
    for (const std::size_t index : whole.definitions) {
      const bool is_seen =
          uses_.uses_written(index) ? use.definitions.contains(index) : index < place;
      if ((!is_seen && index != place) || is_among(index, section.definitions)) continue;
      section.definitions.insert(std::ranges::upper_bound(section.definitions, index), index);
      section.guests.insert(index);
    }
    section.guests.erase(place);
    return &section;
  }

  void part(const Section& whole, const Lending& lending) {
    std::map<Texts, std::size_t> known;
    for (const std::size_t index :
         whole.recorded ? std::vector<std::size_t>{} : whole.definitions) {
      WrittenUse use = uses_.use_of({index}, true);
      if (uses_.uses_written(index)) use.definitions.insert(index);
      if (const Section* const section = section_for(whole, use, index, known))
        checks_.add_section(*section, index);
    }
    for (const Case& subject : whole.cases) {
      std::set<std::size_t> taken(subject.parts.begin(), subject.parts.end());
      const Loan loan = lending.borrow(subject);
      for (const auto& [lender, pieces] : loan.pieces) taken.insert(lender);
      const WrittenUse use = uses_.use_of(taken, subject.shape != Case::Shape::program);
      if (!require_same_files(subject, use) || !require_same_variables(subject, loan)) continue;
      Section* const section = section_for(whole, use, subject.parts.back(), known);
      if (section == nullptr) continue;
      section->cases.push_back(subject);
      checks_.add_section(*section, subject.parts.back());
    }
  }

  void add_program_file(std::size_t index) {
    const Snippet& snippet = code_.snippet(index);
    const WrittenTree* const tree = snippet.written.get();
    CompileJob job;
    if (snippet.quotation.is_written) {
      const auto& file = tree->at(snippet.quotation.file);
      job = written_job({file, resolver_.follow(*tree, file).written});
    } else {
      job = code_.program_job(index);
      if (tree != nullptr)
        job.written =
            resolver_.follow(*tree, includes_of(code_.outline(index)), job.quote_folder).written;
    }
    CompileUnit unit = program_unit(code_, resolver_, std::move(job), tree);
    if (!require_whole(unit.written.files(), index)) return;
    checks_.note_compiled(unit.written.files());
    plan_.programs.push_back({index, std::move(unit)});
  }

  const ChapterCode& code_;
  const Chapter& chapter_;
  IncludeResolver resolver_;
  WrittenUses uses_;
  ChapterPlan plan_;
  CheckPlanner checks_;
};

}  // namespace

ChapterPlan plan_chapter(const ChapterCode& code) { return ChapterPlanner(code).run(); }

WrittenFiles files_compiled_by(const Section& section) {
  // A recording is not compiled by each build, and `fails` must not compile.
  const bool may_fail = !section.cases.empty() && section.cases[0].goal == Case::Goal::fail;
  return section.recorded || may_fail ? WrittenFiles{} : section.written.files();
}

}  // namespace galley
