#include "galley/tangle/expansion.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

using GapKind = WrittenFile::Gap::Kind;

class Expander {
 public:
  Expander(const WrittenProgram& program, std::size_t place, std::size_t max_bytes)
      : program_(program), place_(place), room_(max_bytes) {}

  WrittenFile run(const std::string& path) && {
    file_.path = path;
    for (const std::size_t chunk : chunks_of(program_, {true, path}, place_)) add(chunk, "");
    file_.is_whole = file_.gaps.empty();
    for (const std::size_t index : file_.chunks) {
      const Chunk& chunk = program_.chunks[index];
      file_.includes.insert(chunk.includes.begin(), chunk.includes.end());
      file_.has_main = file_.has_main || chunk.has_main;
      file_.is_whole = file_.is_whole && !chunk.is_faulty;
    }
    return std::move(file_);
  }

 private:
  /// Slots and empty chunks take room too, so that the work has a bound as well as the text.
  bool take_room(std::size_t bytes, std::size_t chunk) {
    if (!is_full_ && bytes > room_) {
      is_full_ = true;
      file_.gaps.push_back(outermost_.value_or(WrittenFile::Gap{GapKind::too_large, chunk}));
    }
    room_ -= is_full_ ? 0 : bytes;
    return !is_full_;
  }

  void add(std::size_t index, const std::string& indent) {
    const Chunk& chunk = program_.chunks[index];
    if (!take_room(1, index)) return;
    file_.chunks.insert(index);
    std::size_t slot = 0;
    std::uint32_t number = 0;
    for (const std::string_view line : split_lines(chunk.code.text())) {
      if (!take_room(indent.size() + line.size() + 1, index)) return;
      const bool is_slot = slot < chunk.slots.size() && chunk.slots[slot].line == number;
      if (!is_slot || !fill(index, slot++, indent)) {
        const std::string_view before = line.empty() ? "" : std::string_view(indent);
        file_.text.append(before).append(line).push_back('\n');
        file_.lines.push_back(
            {static_cast<std::uint32_t>(index), number, static_cast<std::uint32_t>(before.size())});
      }
      ++number;
    }
  }

  bool fill(std::size_t chunk, std::size_t index, const std::string& indent) {
    const Chunk::Slot& slot = program_.chunks[chunk].slots[index];
    file_.fragments.insert(slot.name);
    const std::vector<std::size_t> parts = chunks_of(program_, {false, slot.name}, place_);
    const auto repeat = std::ranges::find(open_, slot.name);
    if (parts.empty() || repeat != open_.end() || open_.size() == max_fragment_depth) {
      const GapKind kind = parts.empty()           ? GapKind::missing
                           : repeat != open_.end() ? GapKind::cycle
                                                   : GapKind::too_deep;
      if (unfilled_.emplace(chunk, index).second)
        file_.gaps.push_back({kind, chunk, index, {repeat, open_.end()}});
      return false;
    }
    if (open_.empty()) outermost_ = {GapKind::too_large, chunk, index};
    open_.push_back(slot.name);
    for (const std::size_t part : parts) add(part, indent + slot.indent);
    open_.pop_back();
    if (open_.empty()) outermost_.reset();
    return true;
  }

  const WrittenProgram& program_;
  std::size_t place_;
  std::size_t room_;
  bool is_full_ = false;
  Texts open_;  ///< The fragments that are being filled in, outermost first.
  std::optional<WrittenFile::Gap> outermost_;  ///< The slot of the first of them.
  std::set<std::pair<std::size_t, std::size_t>> unfilled_;
  WrittenFile file_;
};

Diagnostic missing_fragment(const WrittenProgram& program, const WrittenFile& file,
                            const std::string& name, Location place, std::string_view occasion) {
  if (const auto given = program.givers.find({false, name}); given != program.givers.end()) {
    return error_at(
        std::move(place), "missing-fragment",
        fmt::format("the fragment `{}` is given too late", name),
        {fmt::format("{} is needed {}", file.path, occasion),
         "the fragment is at " + describe_location(program.chunks[given->second.front()].fence)});
  }
  Texts names;
  for (const auto& [target, chunks] : program.givers) {
    if (!target.first) names.push_back(target.second);
  }
  Texts notes = suggestion(name, names);
  if (notes.empty()) notes = {fmt::format("give it in a fence `cpp fragment=\"{}\"`", name)};
  return error_at(std::move(place), "missing-fragment",
                  fmt::format("no listing gives the fragment `{}`", name), notes);
}

}  // namespace

std::vector<std::size_t> chunks_of(const WrittenProgram& program, const Chunk::Target& target,
                                   std::size_t place) {
  const auto found = program.givers.find(target);
  if (found == program.givers.end()) return {};
  const auto end = std::ranges::lower_bound(found->second, place);
  auto begin = end;
  while (begin != found->second.begin()) {
    if (program.chunks[*--begin].action != Chunk::Action::append) break;
  }
  return {begin, end};
}

WrittenFile expand(const WrittenProgram& program, const std::string& path, std::size_t place,
                   std::size_t max_bytes) {
  return Expander(program, place, max_bytes).run(path);
}

Diagnostics gap_faults(const WrittenProgram& program, const WrittenFile& file,
                       std::string_view occasion) {
  Diagnostics faults;
  for (const WrittenFile::Gap& gap : file.gaps) {
    if (faults.size() == max_faults_per_page) break;
    const Chunk& chunk = program.chunks[gap.chunk];
    const Location place =
        gap.slot ? chunk.source->locate(chunk.slots[*gap.slot].span) : chunk.fence;
    const std::string& name = gap.slot ? chunk.slots[*gap.slot].name : chunk.name;
    if (gap.kind == GapKind::missing) {
      faults.push_back(missing_fragment(program, file, name, place, occasion));
    } else if (gap.kind == GapKind::cycle) {
      faults.push_back(error_at(place, "fragment-cycle",
                                fmt::format("the fragment `{}` holds itself", name),
                                {fmt::format("{} → {}", join(gap.cycle, " → "), name)}));
    } else if (gap.kind == GapKind::too_deep) {
      faults.push_back(
          error_at(place, "too-deep",
                   fmt::format("fragments are nested more than {} deep", max_fragment_depth)));
    } else {
      faults.push_back(error_at(
          place, "too-large", fmt::format("with this, {} grows too large", file.path),
          {fmt::format("a written file may have {} MiB, and all versions of all files {} MiB",
                       max_written_bytes >> 20, max_written_bytes_in_all >> 20)}));
    }
  }
  return faults;
}

Location locate_in_listing(const WrittenProgram& program, const WrittenFile& file, int line,
                           int column) {
  if (file.lines.empty() || line < 1) return program.chunks[*file.chunks.begin()].fence;
  const WrittenFile::Line& origin =
      file.lines[std::min(static_cast<std::size_t>(line), file.lines.size()) - 1];
  const Chunk& chunk = program.chunks[origin.chunk];
  if (trim(chunk.code.text()).empty()) return chunk.fence;
  return locate_in_code(*chunk.source, chunk.code, static_cast<int>(origin.line) + 1,
                        column - static_cast<int>(origin.indent));
}

}  // namespace galley
