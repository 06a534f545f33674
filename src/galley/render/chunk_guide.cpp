#include "galley/render/chunk_guide.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "galley/base/text.hpp"
#include "galley/check/alignment.hpp"
#include "galley/model/site_layout.hpp"
#include "galley/tangle/expansion.hpp"

namespace galley {

ChunkGuide::ChunkGuide(const Edition& edition, std::size_t chapter, std::size_t chunk)
    : edition_(edition), program_(*edition.book.chapters[chapter].program), index_(chunk) {}

const std::string& ChunkGuide::anchor(std::size_t index) const {
  return edition_.book.chapters[chunk(index).chapter].snippets[chunk(index).snippet].anchor;
}

std::string ChunkGuide::label(std::size_t index) const {
  return chunk(index).is_file ? chunk(index).name : "⟨" + chunk(index).name + "⟩";
}

std::string ChunkGuide::action() const {
  if (chunk().action == Chunk::Action::give) return "";
  return edition_.words(chunk().action == Chunk::Action::append ? "chunk-append" : "chunk-replace");
}

bool ChunkGuide::is_shown(std::size_t index) const {
  return edition_.shows(chunk(index).chapter, chunk(index).snippet);
}

/// Whether nothing has replaced it, up to and with this chunk.
bool ChunkGuide::stands(std::size_t index) const {
  return is_among(index, chunks_of(program_, chunk(index).target(), index_ + 1));
}

std::vector<std::size_t> ChunkGuide::all_users(const std::string& fragment,
                                               bool looks_ahead) const {
  const std::vector<std::size_t> all = value_in(program_.users, fragment);
  std::vector<std::size_t> found;
  std::ranges::copy_if(all, std::back_inserter(found),
                       [&](std::size_t user) { return stands(user); });
  const auto next = std::ranges::upper_bound(all, index_);
  if (found.empty() && looks_ahead && next != all.end()) found.push_back(*next);
  return found;
}

Texts ChunkGuide::files_above(bool looks_ahead) const {
  std::vector<std::size_t> reached{index_};
  Texts files;
  for (std::size_t at = 0; at < reached.size(); ++at) {
    const Chunk& each = chunk(reached[at]);
    if (each.is_file) {
      add_once(files, each.name);
      continue;
    }
    for (const std::size_t user : all_users(each.name, looks_ahead)) add_once(reached, user);
  }
  return files;
}

Texts ChunkGuide::files() const {
  const Texts now = files_above(false);
  return now.empty() ? files_above(true) : now;
}

std::vector<WrittenFile> ChunkGuide::whole_files() const {
  std::vector<WrittenFile> all = map_each(files_above(false), [&](const std::string& path) {
    return expand(program_, path, index_ + 1);
  });
  std::erase_if(all,
                [](const WrittenFile& file) { return file.lines.size() > max_whole_file_lines; });
  return all;
}

std::string ChunkGuide::whole_file_path(const WrittenFile& file) const {
  return fmt::format("{}files/{}/{}", download_folder(edition_.book.chapters[chunk().chapter]),
                     anchor(index_), file.path);
}

std::vector<std::size_t> ChunkGuide::users() const {
  std::vector<std::size_t> found =
      chunk().is_file ? std::vector<std::size_t>{} : all_users(chunk().name, true);
  std::erase_if(found, [&](std::size_t user) { return !is_shown(user); });
  return found;
}

std::optional<std::size_t> ChunkGuide::earlier() const {
  const std::vector<std::size_t>& all = program_.givers.at(chunk().target());
  const auto found = std::find_if(
      all.rbegin(), all.rend(), [&](std::size_t each) { return each < index_ && is_shown(each); });
  return found == all.rend() ? std::nullopt : std::optional(*found);
}

std::optional<std::size_t> ChunkGuide::later() const {
  const std::vector<std::size_t>& all = program_.givers.at(chunk().target());
  const auto found =
      std::ranges::find_if(all, [&](std::size_t each) { return each > index_ && is_shown(each); });
  return found == all.end() ? std::nullopt : std::optional(*found);
}

std::optional<std::size_t> ChunkGuide::giver_of(const std::string& fragment) const {
  const Chunk::Target target{false, fragment};
  for (const std::size_t each : value_in(program_.givers, target)) {
    if ((each > index_ || stands(each)) && is_shown(each)) return each;
  }
  return std::nullopt;
}

std::vector<ChunkLine> ChunkGuide::lines() const {
  const auto new_text = split_lines(chunk().code.text());
  std::vector<ChunkLine> old_lines;
  std::vector<std::string_view> old_text;
  const bool replaces = chunk().action == Chunk::Action::replace;
  for (const std::size_t each :
       replaces ? chunks_of(program_, chunk().target(), index_) : std::vector<std::size_t>{}) {
    const auto text = split_lines(chunk(each).code.text());
    for (std::size_t line = 0; line < text.size(); ++line)
      old_lines.push_back({each, line, ChunkLine::Change::removed});
    append(old_text, text);
  }
  const auto cost = [&](std::size_t from, std::size_t to) {
    return trim_right(old_text[from]) == trim_right(new_text[to]) ? 0 : 2 * step_cost;
  };
  std::vector<AlignmentStep> kept =
      align({old_text.size(), new_text.size(), cost}).value_or(std::vector<AlignmentStep>{});
  std::erase_if(kept,
                [](const AlignmentStep& step) { return step.kind != AlignmentStep::Kind::keep; });
  kept.push_back({AlignmentStep::Kind::keep, old_text.size(), new_text.size()});

  // Between two lines that stay, what goes comes before what is new.
  std::vector<ChunkLine> all;
  std::size_t from = 0;
  std::size_t to = 0;
  for (const AlignmentStep& step : kept) {
    while (from < step.old_index) all.push_back(old_lines[from++]);
    while (to < step.new_index)
      all.push_back({index_, to++, replaces ? ChunkLine::Change::added : ChunkLine::Change::none});
    if (to < new_text.size()) all.push_back({index_, to++});
    ++from;
  }
  // A blank line at the start only parts it from what comes before it in the file.
  const auto is_blank_line = [&](const ChunkLine& line) {
    return line.change == ChunkLine::Change::none && trim(new_text[line.line]).empty();
  };
  all.erase(all.begin(), std::ranges::find_if_not(all, is_blank_line));
  return all;
}

}  // namespace galley
