#pragma once

#include <deque>
#include <map>
#include <vector>

#include "galley/run/task.hpp"

namespace galley {

/// Tasks of one section that are compiled as one unit.
using Group = std::vector<Task*>;

/// Builds a section's tasks in as few units as it can, so that each ends as it would alone.
class GroupBuilder {
 public:
  /// It sees `omitted` and `shared_code` as they are at each call.
  GroupBuilder(const ChapterContext& chapter, const Section& section, const Omissions& omitted,
               const SharedCode& shared_code)
      : chapter_(chapter), section_(section), omitted_(omitted), shared_code_(shared_code) {}

  [[nodiscard]] SharedCode shared_code_for(const Case* subject) const;
  [[nodiscard]] CompileUnit unit_of(const Group& group, bool closes_braces = false) const;
  /// First the tasks that need no compiler, then one group for each set of headers.
  [[nodiscard]] std::vector<Group> group_tasks(std::deque<Task>& tasks) const;
  void build(const Group& group) const;
  /// If the group's unit was refused, so is each case with errors that are plainly its own. Other
  /// cases that the errors name are built alone, and the rest together; if they name none, the
  /// group is halved.
  void assign_or_split(const Group& group, const Built& built) const;
  /// An open brace would take in the rest of a shared unit, and a macro may yet close it. But code
  /// that compiles once it is closed cannot compile as it is, which can be tried for many at once.
  void refuse_open_braces(std::deque<Task>& tasks) const;

 private:
  [[nodiscard]] std::map<Task*, std::vector<CompilerError>> own_errors(Group group,
                                                                       const Built& built) const;

  const ChapterContext& chapter_;
  const ChapterCode& code_ = chapter_.code;
  const Section& section_;
  const Omissions& omitted_;
  const SharedCode& shared_code_;
};

}  // namespace galley
