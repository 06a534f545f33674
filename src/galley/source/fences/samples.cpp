#include "galley/source/fences/samples.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "galley/base/text.hpp"
#include "galley/source/fences/inclusions.hpp"
#include "galley/source/fences/snippets.hpp"

namespace galley {
namespace {

std::nullopt_t report_unread(ParseState& state, Span fence, const std::string& cause,
                             Texts notes = {}) {
  notes.emplace_back("to show text that nothing reads, use a `text` fence");
  state.warn(fence, "input-not-run", "this input is only shown: " + cause, std::move(notes));
  return std::nullopt;
}

/// Why the snippet at `index` can be given no input; empty if it can.
std::string_view why_no_input(const std::vector<Snippet>& snippets, std::size_t index) {
  const Snippet& snippet = snippets[index];
  if (snippet.kind == Snippet::Kind::chunk)
    return "only adds to the program; `cpp file=PATH run` runs one";
  for (std::size_t at = index + 1; at-- > 0;) {
    if (at < index && snippets[at].kind != Snippet::Kind::statements) continue;
    if (snippets[at].recorded) return "is recorded";
    if (!snippets[at].continues) break;
  }
  const bool runs = snippet.kind == Snippet::Kind::statements || snippet.is_program();
  return runs && !snippet.norun && snippet.fails.empty() ? "" : "does not run as a case of its own";
}

/// By `from=`, or as a copy of the original's fence.
std::optional<Node> place_original_input(ParseState& state, const FencedBlock& written,
                                         const FenceWords& words) {
  if (words.has("from") && words.faults.empty()) return read_snippet(state, written, words);
  const FencedBlock fence = with_named_file(state, written, words);
  for (std::size_t index = 0; index < state.snippets.size(); ++index) {
    const Snippet& input = state.snippets[index];
    if (input.kind == Snippet::Kind::input && input.code.text() == fence.body.text() &&
        find_by(state.page.placements, index, &Placement::snippet) == nullptr)
      return place_snippet(state, fence, index);
  }
  return report_unread(state, fence.opening, "the original has none like it",
                       {"give the original's an `id=`, and place it with `input from=ID`"});
}

}  // namespace

std::optional<Node> read_input(ParseState& state, const FencedBlock& written,
                               const FenceWords& words) {
  if (words.has("ignore") || !written.closed ||
      is_skipped(state.headings.texts(), state.book.config.examples.skip))
    return std::nullopt;
  if (state.original != nullptr) return place_original_input(state, written, words);

  const auto subject = std::find_if(state.snippets.rbegin(), state.snippets.rend(),
                                    [](auto& each) { return each.kind != Snippet::Kind::input; });
  if (subject == state.snippets.rend())
    return report_unread(state, written.opening, "no snippet comes before it");
  if (subject->kind == Snippet::Kind::invalid) {
    state.last_placement = ParseState::faulty_snippet;
    return std::nullopt;
  }
  const auto index = static_cast<std::size_t>(state.snippets.rend() - subject) - 1;
  if (const std::string_view reason = why_no_input(state.snippets, index); !reason.empty()) {
    return report_unread(
        state, written.opening,
        fmt::format("the snippet at line {} {}", subject->location().line, reason));
  }
  // Without `run`, the fence may be anyone's, with words of its own.
  if (!subject->says_run && !words.faults.empty())
    return report_unread(state, written.opening, words.faults[0].message, words.faults[0].notes);
  if (!subject->says_run && words.has("file") && !trim(written.body.text()).empty())
    return report_unread(state, written.opening, "it has both `file=` and text of its own");
  report_word_faults(state, words);

  const FencedBlock fence = with_named_file(state, written, words);
  Snippet input{.kind = Snippet::Kind::input,
                .source = shared_source(state),
                .included = fence.included,
                .fence = fence.opening,
                .code = fence.body,
                .id = words.value("id"),
                .hidden = words.has("hide") || fence.in_comment,
                .invocation = subject->invocation};
  const bool is_sound = fence.closed && words.faults.empty() &&
                        read_invocation(state, words, subject->is_program(), input);
  if (is_sound) input.subject = index;
  // Without this input, the program would fail for a second reason.
  if (!is_sound) subject->kind = Snippet::Kind::invalid;
  state.snippets.push_back(std::move(input));
  const Node slot = place_snippet(state, fence, state.snippets.size() - 1);
  if (!is_sound) state.last_placement = ParseState::faulty_snippet;
  return slot;
}

void settle_inputs(ParseState& state) {
  for (const Placement& placement : state.page.placements) {
    Snippet& input = state.snippets[placement.snippet];
    if (!input.subject) continue;
    Snippet& subject = state.snippets[*input.subject];
    if (subject.kind == Snippet::Kind::invalid) {
      input.subject.reset();
    } else if (subject.says_run || placement.pinned) {
      subject.samples.push_back(placement.snippet);
      subject.runs_without_input =
          find_by(state.page.placements, *input.subject, &Placement::snippet)->pinned.has_value();
    } else {
      input.subject.reset();
      report_unread(state, input.fence, "no `output` follows it, and its snippet has no `run`");
    }
  }
}

}  // namespace galley
