#include "galley/run/example_batches.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "galley/base/text.hpp"

namespace galley {
namespace {

using Batch = std::vector<ExampleUnit*>;

/// Keeps the compiler's memory, and the cost of compiling a batch again, within bounds.
constexpr std::size_t largest_batch = 100;
constexpr std::string_view sentinel_file = "example-boundary";

class BatchBuilder {
 public:
  explicit BatchBuilder(const ChapterContext& chapter) : chapter_(chapter), code_(chapter.code) {}

  void build_all(std::vector<Batch> batches) {
    std::erase(batches, Batch{});
    parallel_for(batches.size(), chapter_.context.jobs, [&](std::size_t i) { build(batches[i]); });
  }

 private:
  /// After an error the compiler may lose count of braces. Each example starts with what is allowed
  /// only at global scope, so that this shows.
  [[nodiscard]] Built compile(const ExampleUnit& model, const Batch& batch) const {
    std::map<std::size_t, std::string> cases;
    for (const ExampleUnit* unit : batch) {
      cases[unit->last_part()] =
          fmt::format("\n#line 1 \"{}\"\ntemplate <> struct galley_type<char[{}]>;\n{}",
                      sentinel_file, cases.size() + 1, unit->code);
    }
    CompileUnit whole = model.head;
    whole.text += code_.body(model.shared, std::move(cases));
    return chapter_.toolchain.build(whole);
  }

  void assign(const Batch& batch, const Built& built) {
    for (ExampleUnit* unit : batch) {
      unit->task.built = built;
      if (!unit->task.awaits_run()) execute_and_store(chapter_, unit->task);
    }
  }

  void build(const Batch& batch) {
    const Built built = compile(*batch.front(), batch);
    if (batch.size() == 1 || !built.is_refused()) return assign(batch, built);
    std::vector<Batch> smaller = built.stage == Built::Stage::compiling
                                     ? share_out_errors(batch, built)
                                     : part_by_symbols(batch, built);
    if (!smaller.empty() && smaller[0].size() == batch.size()) {
      // No example is named, so the head may be at fault.
      const Built head = compile(*batch.front(), {});
      if (head.is_refused()) return assign(batch, head);
      const auto middle = batch.begin() + static_cast<std::ptrdiff_t>(batch.size() / 2);
      smaller = {{batch.begin(), middle}, {middle, batch.end()}};
    }
    build_all(std::move(smaller));
  }

  [[nodiscard]] Batch owners_of(const CompilerError& error, const Batch& batch) const {
    std::vector<CodePlace> steps{error.place};
    append(steps, error.causes);
    std::set<std::size_t> snippets;
    for (const CodePlace& step : steps) {
      if (const auto place = code_.find(step)) snippets.insert(place->owner());
    }
    Batch owners;
    std::ranges::copy_if(batch, std::back_inserter(owners), [&](const ExampleUnit* unit) {
      return std::ranges::any_of(unit->task.subject->parts,
                                 [&](std::size_t part) { return snippets.contains(part); });
    });
    return owners;
  }

  /// Gives the examples that are left to build. No error counts after one that is not plainly one
  /// example's.
  std::vector<Batch> share_out_errors(Batch batch, const Built& built) {
    std::map<ExampleUnit*, std::vector<CompilerError>> errors;
    for (CompilerError& error : parse_compiler_errors(built.product.messages)) {
      const Batch owners = owners_of(error, batch);
      if (owners.size() != 1) break;
      errors[owners[0]].push_back(std::move(error));
    }
    for (const auto& [unit, own] : errors) {
      assign({unit},
             {built.stage,
              {.messages = format_compiler_errors(own), .snapshot = built.product.snapshot}});
      std::erase(batch, unit);
    }
    return {batch};
  }

  /// A linker names the function that lacks something, and that has the example's id in its name.
  [[nodiscard]] std::vector<Batch> part_by_symbols(const Batch& batch, const Built& built) const {
    std::vector<Batch> parts(1);
    for (ExampleUnit* unit : batch) {
      const bool is_named = contains(built.product.messages, code_.id(unit->last_part()));
      (is_named ? parts.emplace_back() : parts[0]).push_back(unit);
    }
    return parts;
  }

  const ChapterContext& chapter_;
  const ChapterCode& code_;
};

}  // namespace

void build_in_batches(const ChapterContext& chapter, const std::vector<ExampleUnit*>& units) {
  std::vector<Batch> batches;
  std::map<std::string, std::size_t> by_head;
  for (ExampleUnit* unit : units) {
    std::size_t index = batches.size();
    if (unit->can_share) {
      const std::string head = pack({unit->head.includes, unit->head.text,
                                     fmt::to_string(fmt::join(unit->shared.definitions, " "))});
      std::size_t& open = by_head.try_emplace(head, index).first->second;
      if (open < index && batches[open].size() == largest_batch) open = index;
      index = open;
    }
    if (index == batches.size()) batches.emplace_back();
    batches[index].push_back(unit);
  }
  BatchBuilder(chapter).build_all(std::move(batches));
}

}  // namespace galley
