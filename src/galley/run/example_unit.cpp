#include "galley/run/example_unit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "galley/base/text.hpp"
#include "galley/run/example_layout.hpp"
#include "galley/run/example_text.hpp"
#include "galley/run/sample_runs.hpp"

namespace galley {
namespace {

bool has_hoisted_include(const ChapterCode& code, std::size_t index) {
  return std::ranges::any_of(code.outline(index).directives, is_hoisted);
}

/// A doc comment stands alone: it has its own includes, not the file's. Those that the prelude has
/// read are left out, so that more examples have the same head.
Preamble preamble_of_comment(const ChapterContext& chapter, const Case& subject,
                             const Lending& lending, Loan& loan) {
  const ChapterCode& code = chapter.code;
  Indices includers;
  for (std::size_t index = code.start_of_scope(subject.parts[0]); index < subject.parts[0];
       ++index) {
    if (!shares_includes(code.snippet(index)) || !has_hoisted_include(code, index)) continue;
    loan.consulted.insert(index);
    if (lending.lender(index).offer != Lender::Offer::nothing) includers.push_back(index);
  }
  append(includers, subject.parts);
  Omissions known;
  const Prelude* const prelude = chapter.toolchain.prelude();
  for (const std::size_t index : includers) {
    for (const Directive& directive : code.outline(index).directives) {
      if (prelude != nullptr && is_hoisted(directive) && prelude->has_included(directive.operand))
        known.headers.insert(directive.operand);
    }
  }
  return code.preamble_of(includers, known);
}

/// Nothing if the example or the prelude includes it, since it may have no guard, or may need to be
/// reached through another header.
std::string include_of_own_header(const ChapterContext& chapter, const Preamble& preamble) {
  const std::string& header = chapter.code.chapter().header;
  const Prelude* const prelude = chapter.toolchain.prelude();
  const bool is_named =
      find_by(preamble.lines, header, &Preamble::Line::header_file_name) != nullptr;
  if (header.empty() || is_named ||
      (prelude != nullptr && prelude->has_read(chapter.code.chapter().folder / header)))
    return "";
  return fmt::format("#include \"{}\"\n", header);
}

std::string predefined_macros(const Doxyfile& doxyfile) {
  std::string lines;
  for (const std::string& entry : doxyfile.predefined) {
    const std::size_t sign = std::min(entry.find('='), entry.size());
    const std::string head = replace_all(entry.substr(0, sign), ":", "");
    lines += fmt::format("#ifndef {}\n#define {} {}\n#endif\n", head.substr(0, head.find('(')),
                         head, sign < entry.size() ? entry.substr(sign + 1) : "1");
  }
  return lines;
}

void add_head(const ChapterContext& chapter, const ExampleReading& reading, const Loan& loan,
              ExampleUnit& unit) {
  const ChapterCode& code = chapter.code;
  Indices sources = unit.task.subject->parts;
  for (const auto& [snippet, pieces] : loan.pieces) sources.push_back(snippet);
  std::set<std::string> headers = code.headers(unit.shared, sources);
  if (const Prelude* const prelude = chapter.toolchain.prelude())
    std::erase_if(headers, [&](const std::string& each) { return prelude->has_included(each); });
  unit.head = code.head(unit.shared, headers);
  unit.head.text.insert(0, include_of_own_header(chapter, unit.shared.preamble));
  if (reading.has_predefined) unit.head.text.insert(0, predefined_macros(code.config().doxyfile));
  unit.head.expected_to_fail = unit.task.subject->goal == Case::Goal::fail;
  unit.head.drops_unused = !unit.head.expected_to_fail && !reading.is_as_written;
}

void add_code_as_written(const ChapterCode& code, const ExampleReading& reading,
                         ExampleUnit& unit) {
  const Case& subject = *unit.task.subject;

  const auto with_probes = [&](std::size_t part) {
    return ExampleText(code, subject, part, reading).as_written();
  };
  unit.code =
      code.is_readable(subject) ? code.case_code(subject, with_probes) : code.case_code(subject);
  unit.can_share = code.can_share_unit(subject);
}

void add_read_code(const ChapterContext& chapter, const ExampleReading& reading,
                   const Lending& lending, const Loan& loan, ExampleUnit& unit) {
  const ChapterCode& code = chapter.code;
  const Case& subject = *unit.task.subject;
  ExampleCode laid_out = lay_out(code, subject, reading, lending, loan);
  unit.code = std::move(laid_out.text);
  unit.can_share = laid_out.can_share_unit && subject.goal != Case::Goal::fail &&
                   !contains_any(unit.code, {"_Pragma", "__COUNTER__"});
  unit.task.runs &= laid_out.can_run || code.snippet(subject.parts.back()).throws;

  Expectation& expectation = unit.task.expectation;
  Indices others = unit.shared.definitions;
  for (const auto& [snippet, pieces] : loan.pieces) others.push_back(snippet);
  expectation.settings = settings_for(chapter, others, subject.parts);
  invoke(code, expectation.sample, expectation);
  for (const std::size_t snippet : loan.replayed) {
    expectation.settings.limits[0] += code.snippet(snippet).timeout.value_or(0);
    unit.task.runs &= !code.snippet(snippet).norun;
  }
  if (subject.shape == Case::Shape::program) expectation.end = Expectation::End::late_exit;
  expectation.settings.selector = code.case_selector(subject);
  for (const std::size_t part : subject.parts)
    expectation.settings.selector += fmt::format("\n{}#all", code.name(part));
}

}  // namespace

ExampleUnit make_example_unit(const ChapterContext& chapter, const DeferredCase& deferred,
                              const ExampleReading& reading, const Lending& lending, Loan& loan) {
  const ChapterCode& code = chapter.code;
  const Case& subject = *deferred.subject;
  ExampleUnit unit{
      .chapter = &chapter,
      .task = {&subject, expectation_for(chapter, *deferred.section, subject),
               subject.goal == Case::Goal::run && !without_commented_code(code, subject, reading)}};
  unit.shared = code.chapter().is_of_doc_comments
                    ? SharedCode{preamble_of_comment(chapter, subject, lending, loan)}
                    : code.shared_code(*deferred.section, deferred.omitted, subject.parts);
  add_head(chapter, reading, loan, unit);
  if (reading.is_as_written) {
    add_code_as_written(code, reading, unit);
  } else {
    add_read_code(chapter, reading, lending, loan, unit);
  }
  if (code.chapter().is_of_doc_comments && unit.can_share &&
      !contains(unit.head.text, "#include \""))
    unit.head.folder.clear();
  CompileUnit alone = unit.head;
  alone.text += code.body(unit.shared, {{unit.last_part(), unit.code}});
  set_unit(chapter, unit.task, std::move(alone));
  return unit;
}

}  // namespace galley
