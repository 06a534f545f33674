#include "galley/run/group_builder.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "galley/run/compile_faults.hpp"
#include "galley/run/shared_unit.hpp"

namespace galley {

SharedCode GroupBuilder::shared_code_for(const Case* subject) const {
  if (subject == nullptr || subject->goal != Case::Goal::fail) return shared_code_;
  SharedCode own = code_.shared_code(section_, omitted_, subject->parts);
  if (subject->shape == Case::Shape::definitions) {
    std::erase_if(own.definitions, [&](std::size_t index) { return index > subject->parts[0]; });
  }
  return own;
}

CompileUnit GroupBuilder::unit_of(const Group& group, bool closes_braces) const {
  std::vector<const Case*> cases;
  for (const Task* task : group) {
    if (task->subject != nullptr) cases.push_back(task->subject);
  }
  return code_.unit(shared_code_for(cases.empty() ? nullptr : cases[0]), cases, closes_braces);
}

std::vector<Group> GroupBuilder::group_tasks(std::deque<Task>& tasks) const {
  std::vector<Group> groups(1);
  std::map<std::set<std::string>, std::size_t> by_headers;
  for (Task& task : tasks) {
    if (task.built) {
      const bool is_done = task.is_stored && (task.execution || !task.runs || !task.built->ok());
      if (!is_done) groups[0].push_back(&task);
      continue;
    }
    std::size_t index = groups.size();
    if (task.subject == nullptr || code_.can_share_unit(*task.subject)) {
      const Indices parts = task.subject != nullptr ? task.subject->parts : Indices{};
      index = by_headers.try_emplace(code_.headers(shared_code_, parts), index).first->second;
    }
    if (index == groups.size()) groups.emplace_back();
    groups[index].push_back(&task);
  }
  if (groups[0].empty()) groups.erase(groups.begin());
  return groups;
}

void GroupBuilder::build(const Group& group) const {
  assign_or_split(group, chapter_.toolchain.build(unit_of(group)));
}

std::map<Task*, std::vector<CompilerError>> GroupBuilder::own_errors(Group group,
                                                                     const Built& built) const {
  std::erase_if(group, [](const Task* task) { return task->subject == nullptr; });
  const auto in_unit = [&](const Task* task) { return CaseInUnit{code_, *task->subject}; };
  std::map<Task*, std::vector<CompilerError>> errors;
  for (auto& [at, own] :
       share_out_errors(map_each(group, in_unit), shared_code_.definitions, built)) {
    errors.emplace(group[at], std::move(own));
  }
  return errors;
}

void GroupBuilder::refuse_open_braces(std::deque<Task>& tasks) const {
  std::map<std::set<std::string>, Group> by_headers;
  for (Task& task : tasks) {
    if (!task.built && task.subject != nullptr && code_.leaves_braces_open(*task.subject))
      by_headers[code_.headers(shared_code_, task.subject->parts)].push_back(&task);
  }
  for (auto& [headers, group] : by_headers) {
    while (!group.empty()) {
      const Built closed = chapter_.toolchain.build(unit_of(group, true));
      if (closed.ok() || closed.stage == Built::Stage::linking) {
        for (Task* task : std::exchange(group, {}))
          task->built = refused_for({open_brace_error(code_, task->subject->parts.back())}, closed);
      }
      const auto errors = own_errors(group, closed);
      if (std::erase_if(group, [&](Task* task) { return errors.contains(task); }) == 0) break;
    }
  }
}

void GroupBuilder::assign_or_split(const Group& group, const Built& built) const {
  if (group.size() == 1 || !built.is_refused()) {
    for (Task* task : group) task->built = built;
    return;
  }
  const auto errors = own_errors(group, built);
  for (const auto& [task, own] : errors) task->built = refused_for(own, built);
  Indices parts;
  for (const Task* task : group) append(parts, task->expectation.parts);
  const std::vector<BuildFault> faults = build_faults(code_, shared_code_.preamble, parts, built);
  std::vector<Group> smaller(1);
  for (Task* task : group) {
    if (errors.contains(task)) continue;
    const bool is_suspect = std::ranges::any_of(faults, [&](const BuildFault& fault) {
      return is_among(fault.snippet, task->expectation.parts);
    });
    (is_suspect ? smaller.emplace_back() : smaller[0]).push_back(task);
  }
  if (smaller[0].size() == group.size()) smaller = halves(group);
  std::erase(smaller, Group{});
  parallel_for(smaller.size(), chapter_.context.jobs, [&](std::size_t i) { build(smaller[i]); });
}

}  // namespace galley
