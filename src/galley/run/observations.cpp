#include "galley/run/observations.hpp"

#include <algorithm>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/run/example_text.hpp"

namespace galley {
namespace {

using CommentKind = ResultComment::Kind;
using Status = SnippetResult::Status;

/// What one snippet's probes reported. One that was reached twice counts as never reached.
class Sightings {
 public:
  Sightings(const std::map<int, RunnerReport::Sight>& sights, SnippetResult& result)
      : sights_(sights),
        marks_(take_marks(result.output)),
        error_marks_(take_marks(result.error_output)) {}

  [[nodiscard]] std::optional<SeenValue> value(int probe) const {
    const auto found = sights_.find(probe);
    if (found == sights_.end() || !found->second.is_whole || found->second.is_repeated)
      return std::nullopt;
    return found->second.value;
  }

  [[nodiscard]] std::optional<OutputMark> mark(int probe) const {
    const std::vector<std::size_t> out = value_in(marks_, probe);
    const std::vector<std::size_t> err = value_in(error_marks_, probe);
    if (out.size() != 1 || err.size() != 1) return std::nullopt;
    return OutputMark{out[0], err[0]};
  }

 private:
  const std::map<int, RunnerReport::Sight>& sights_;
  std::map<int, std::vector<std::size_t>> marks_;
  std::map<int, std::vector<std::size_t>> error_marks_;
};

void observe_run(const Sightings& seen, int probe, const Example& example,
                 const SnippetResult& result, Observation& observation) {
  const ResultComment& comment = observation.comment;
  observation.value = seen.value(probe);
  observation.next_value = seen.value(probe + 1);
  observation.mark = seen.mark(probe);
  observation.next_mark = seen.mark(probe + 1);
  if (!comment.is_about_printing() || !comment.is_last) return;
  // Destructors print after the last line, and nothing can stand after the end of `main`.
  const Piece& piece = example.pieces[comment.piece];
  const bool follows_end =
      piece.kind == Piece::Kind::exit || (!piece.is_in_main && !example.main_parameters.empty());
  (follows_end ? observation.mark : observation.next_mark) =
      OutputMark{result.output.size(), result.error_output.size()};
}

}  // namespace

std::map<int, std::vector<std::size_t>> take_marks(std::string& printed) {
  constexpr std::string_view mark = "\036galley-mark-";
  std::map<int, std::vector<std::size_t>> marks;
  std::string plain;
  std::string_view rest = printed;
  for (std::size_t at = 0; (at = rest.find(mark)) != nowhere;) {
    plain += rest.substr(0, at);
    rest.remove_prefix(at + mark.size());
    marks[take_number<int>(rest).value_or(-1)].push_back(plain.size());
    take_prefix(rest, "\036");
  }
  if (!marks.empty()) printed = plain.append(rest);
  return marks;
}

void add_observations(const ChapterCode& code, const Case& subject, const ExampleReading& reading,
                      const std::map<int, RunnerReport::Sight>& sights, CaseResult& result) {
  for (std::size_t at = 0; at < result.parts.size(); ++at) {
    const std::size_t snippet = result.parts[at];
    const auto part =
        static_cast<std::size_t>(std::ranges::find(subject.parts, snippet) - subject.parts.begin());
    SnippetResult& own = result.results[at];
    const Sightings seen(sights, own);
    if (own.status != Status::passed && own.status != Status::compiled) continue;
    const Example& example = code.example(snippet);
    for (std::size_t index = 0; index < example.comments.size(); ++index) {
      const ResultComment& comment = example.comments[index];
      if (!is_result(code.snippet(snippet), comment)) continue;
      Observation& observation = own.observations.emplace_back(Observation{comment});
      if (!comment.is_readable) continue;
      if (comment.kind == CommentKind::refused) {
        observation.as_stated = reading.refused.contains({snippet, index});
        observation.missing_name = value_in(reading.missing_names, CommentId{snippet, index});
      } else if (own.status == Status::passed) {
        observe_run(seen, probe_number(code, subject, part, index), example, own, observation);
      }
      const bool is_typed =
          !comment.stated.text.empty() && !reading.untyped.contains({snippet, index});
      if (comment.kind == CommentKind::throws && is_typed && observation.value)
        observation.as_stated = observation.value->kind == SeenValue::Kind::datum;
    }
  }
}

std::vector<Observation> unobserved_comments(const ChapterCode& code, std::size_t snippet) {
  std::vector<Observation> observations;
  for (const ResultComment& comment : code.example(snippet).comments) {
    if (is_result(code.snippet(snippet), comment)) observations.push_back({comment});
  }
  return observations;
}

}  // namespace galley
