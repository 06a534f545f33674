#include "galley/run/example_batches.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "galley/base/text.hpp"
#include "galley/run/shared_unit.hpp"

namespace galley {
namespace {

using Batch = std::vector<ExampleUnit*>;

/// Keeps the compiler's memory, and the cost of compiling a batch again, within bounds.
constexpr std::size_t largest_batch = 100;
/// Fewer examples than this take less time than the head does.
constexpr std::size_t smallest_share = 25;

class BatchBuilder {
 public:
  explicit BatchBuilder(int jobs) : jobs_(jobs) {}

  void build_all(std::vector<Batch> batches) {
    std::erase(batches, Batch{});
    parallel_for(batches.size(), jobs_, [&](std::size_t i) { build(batches[i]); });
  }

 private:
  static Built compile(const ExampleUnit& model, const Batch& batch) {
    CompileUnit whole = model.head;
    std::map<std::size_t, std::string> cases;
    for (std::size_t at = 0; at < batch.size(); ++at) {
      // Without `defs` to stand among, the examples need not be of one file.
      std::string& place =
          model.shared.definitions.empty() ? whole.text : cases[batch[at]->last_part()];
      place += case_boundary(at) + batch[at]->code;
    }
    whole.text += model.chapter->code.body(model.shared, std::move(cases));
    return model.chapter->toolchain.build(whole);
  }

  static void assign(const Batch& batch, const Built& built) {
    for (ExampleUnit* unit : batch) {
      unit->task.built = built;
      if (!unit->task.awaits_run()) execute_and_store(*unit->chapter, unit->task);
    }
  }

  void build(const Batch& batch) {
    const Built built = compile(*batch.front(), batch);
    if (batch.size() == 1 || !built.is_refused()) return assign(batch, built);
    std::vector<Batch> smaller = built.stage == Built::Stage::compiling
                                     ? without_refused(batch, built)
                                     : part_by_symbols(batch, built);
    if (!smaller.empty() && smaller[0].size() == batch.size()) {
      // No example is named, so the head may be at fault.
      const Built head = compile(*batch.front(), {});
      if (head.is_refused()) return assign(batch, head);
      smaller = halves(batch);
    }
    build_all(std::move(smaller));
  }

  /// Gives the examples that are left to build.
  static std::vector<Batch> without_refused(const Batch& batch, const Built& built) {
    const auto in_unit = [](const ExampleUnit* unit) {
      return CaseInUnit{unit->chapter->code, *unit->task.subject};
    };
    Batch left = batch;
    for (const auto& [at, own] :
         share_out_errors(map_each(batch, in_unit), batch.front()->shared.definitions, built)) {
      assign({batch[at]}, refused_for(own, built));
      std::erase(left, batch[at]);
    }
    return {left};
  }

  /// A linker names the function that lacks something, and that has the example's id in its name.
  static std::vector<Batch> part_by_symbols(const Batch& batch, const Built& built) {
    std::vector<Batch> parts(1);
    for (ExampleUnit* unit : batch) {
      const bool is_named =
          contains(built.product.messages, unit->chapter->code.id(unit->last_part()));
      (is_named ? parts.emplace_back() : parts[0]).push_back(unit);
    }
    return parts;
  }

  int jobs_;
};

/// Examples may share a unit if this is the same. One page's code never meets another's.
std::string head_of(const ExampleUnit& unit) {
  const bool stands_alone = unit.chapter->code.chapter().is_of_doc_comments;
  return pack(
      {stands_alone ? "" : unit.head.title, unit.head.folder, unit.head.includes, unit.head.text,
       pack(unit.head.written.identity()),
       fmt::format("{} {}", unit.head.drops_unused, fmt::join(unit.shared.definitions, " "))});
}

}  // namespace

void build_in_batches(const std::vector<ExampleUnit*>& units, int jobs) {
  std::vector<Batch> batches;
  std::map<std::string, Batch> by_head;
  for (ExampleUnit* unit : units)
    (unit->can_share ? by_head[head_of(*unit)] : batches.emplace_back()).push_back(unit);
  for (const auto& [head, alike] : by_head) {
    const std::size_t count =
        std::max((alike.size() + largest_batch - 1) / largest_batch,
                 std::min(alike.size() / smallest_share, static_cast<std::size_t>(jobs)));
    const std::size_t first = batches.size();
    batches.resize(first + count);
    for (std::size_t at = 0; at < alike.size(); ++at)
      batches[first + at * count / alike.size()].push_back(alike[at]);
  }
  std::ranges::stable_sort(batches, std::greater(), &Batch::size);
  BatchBuilder(jobs).build_all(std::move(batches));
}

}  // namespace galley
