#include "galley/toolchain/builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "galley/base/diagnostic.hpp"
#include "galley/base/text.hpp"
#include "galley/inputs/input_recorder.hpp"
#include "galley/toolchain/header_search.hpp"

namespace galley {
namespace {

constexpr double tool_timeout_seconds = 300;
constexpr std::size_t tool_memory_bytes = std::size_t{8} << 30;

CompileJob as_precompiled_header(const Compiler& compiler, CompileJob job) {
  if (compiler.is_clang) {
    job.flags_after =
        concat({job.flags_after, {"-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"}});
  }
  append(job.flags_after, {"-x", "c++-header"});
  return job;
}

Texts compile_flags(const Compiler& compiler, const CompileJob& job) {
  Texts flags = job.flags_before;
  if (!job.quote_folder.empty()) append(flags, {"-iquote", job.quote_folder});
  flags = concat({flags, compiler.flags, job.flags_after});
  if (job.file.ends_with(".c")) {
    std::erase_if(flags, [](const std::string& flag) {
      return starts_with_any(flag, {"-std=c++", "-std=gnu++"});
    });
    append(flags, {"-x", "c", "-std=gnu17"});
  }
  if (job.precompiled != nullptr && compiler.is_clang) {
    append(flags, {"-include-pch", *job.precompiled->file});
  } else if (job.precompiled != nullptr) {
    append(flags, {"-include", fs::path(*job.precompiled->file).replace_extension()});
  }
  // Messages without echoed source, in which `fails` could find its text.
  flags.emplace_back(compiler.is_clang ? "-fno-caret-diagnostics" : "-fdiagnostics-plain-output");
  if (!compiler.is_clang) flags.emplace_back("-fdiagnostics-column-unit=byte");
  return concat({flags, {"-fdiagnostics-color=never", "-fmessage-length=0"}});
}

/// Has the compiler look in `folder`, and in the book's include folders as they would be there.
Texts search_flags(const Compiler& compiler, const fs::path& folder) {
  Texts flags{"-iquote", folder, "-I", folder};
  for (const fs::path own : option_values(compiler.flags, "-I")) {
    if (own.is_relative() && !own.native().starts_with(".."))
      append(flags, {"-iquote", folder / own, "-I", folder / own});
  }
  return flags;
}

/// Has the compiler name every header that it reads in `depfile`.
Texts depfile_flags(const Compiler& compiler, const fs::path& depfile) {
  const Texts usual = {"-MT", "object", "-MF", depfile};
  // The driver lets -MMD, which leaves out system headers, win over a later -MD.
  const bool may_omit_headers = std::ranges::any_of(compiler.flags, [](const std::string& flag) {
    return contains(flag, "-MM") || flag.ends_with("-dependencies");
  });
  if (!may_omit_headers) return usual;
  return concat({usual, compiler.is_clang
                            ? Texts{"-Xclang", "-sys-header-deps"}
                            : Texts{"-Xpreprocessor", "-MD", "-Xpreprocessor", depfile}});
}

/// A tool that refuses its input does so again. One that was killed or ran out of room may not.
bool is_repeatable(const Outcome& outcome) {
  return outcome.end == Outcome::End::exited && outcome.status <= 1 &&
         !contains_any(outcome.err, {"No space left", "quota exceeded", "Killed", "out of memory",
                                     "Cannot allocate", "terminated with signal", "due to signal"});
}

/// Where a new library would be found ahead of the one that was linked.
Inputs library_candidates(const Texts& arguments) {
  Texts folders = concat({option_values(arguments, "-L"), {"/usr/local/lib"}});
  if (const char* const path = std::getenv("LIBRARY_PATH")) {
    for (const std::string_view folder : split(path, ':')) folders.emplace_back(folder);
  }
  Inputs inputs;
  for (const std::string& folder : folders) {
    for (const std::string& name : option_values(arguments, "-l")) {
      for (const char* extension : {"so", "a"}) {
        inputs.insert({Input::Kind::file, fmt::format("{}/lib{}.{}", folder, name, extension)});
      }
    }
  }
  return inputs;
}

}  // namespace

Outcome Builder::run_tool(Texts arguments, std::function<void(const Access&)> on_access) {
  input_cache_.begin_work();
  const std::string program = arguments.front();
  Outcome outcome = run_process(
      {.arguments = std::move(arguments),
       .directory = root_,
       // With its own folder for temporary files, a killed compiler leaves none behind.
       .environment = {"LC_ALL=C.UTF-8", "LANGUAGE=", "TMPDIR=" + cache_.scratch().string()},
       .timeout_seconds = tool_timeout_seconds,
       .max_memory_bytes = tool_memory_bytes,
       .on_access = std::move(on_access)});
  if (outcome.end == Outcome::End::not_started) {
    throw Fatal("missing-tool", program + " " + outcome.describe());
  }
  if (!outcome.ok() && contains(outcome.err, "No space left on device")) {
    throw Fatal("file-error", "cannot write to the cache: No space left on device");
  }
  return outcome;
}

fs::path Builder::scratch_path(std::string_view suffix) {
  static std::atomic<unsigned> serial{0};  // Several builders may share one cache.
  return cache_.scratch() / fmt::format("run-{}{}", serial++, suffix);
}

std::optional<fs::path> Builder::find_product(const std::string& id) {
  return cache_.get_file(Key("product").add(id));
}

std::optional<Product> Builder::find(const Key& key) {
  auto entry = input_cache_.find(key);
  if (!entry) return std::nullopt;
  const Texts fields = unpack(entry->content);
  Product product{.messages = fields.at(1), .snapshot = entry->snapshot, .id = fields.at(0)};
  if (product.id.empty()) return product;
  product.file = find_product(product.id);
  return product.file ? std::optional(product) : std::nullopt;
}

Product Builder::keep(const Key& key, Snapshot snapshot, const Outcome& outcome,
                      const fs::path& made) {
  snapshot.reliable = snapshot.reliable && is_repeatable(outcome);
  Product product{.snapshot = std::move(snapshot)};
  if (outcome.ok()) {
    // What was made from a changing file must not take the place of what its snapshot stands for.
    const std::string salt = product.snapshot.reliable ? "" : made.string();
    product.id = Key(key).add_all(product.snapshot.ids()).add(salt).digest();
    product.file = cache_.put_file(Key("product").add(product.id), made);
    product.messages = outcome.err;
  } else if (outcome.end == Outcome::End::exited && !outcome.err.empty()) {
    product.messages = outcome.err;
  } else {
    product.messages = "galley: error: the compiler " + outcome.describe() + "\n";
  }
  input_cache_.store(key, product.snapshot, pack({product.id, product.messages}));
  return product;
}

fs::path Builder::write_out(const WrittenFiles& files) {
  fs::path folder = scratch_path(".written");
  for (const auto& file : files)
    write_file(folder / file->path, fmt::format("#line 1 \"{}\"\n{}", file->name, file->text));
  return folder;
}

Snapshot Builder::snapshot_sources(const Compiler& compiler, const CompileJob& job,
                                   const fs::path& source, const fs::path& depfile,
                                   const Texts& flags) {
  // The key names the written files, so like the generated text they are no inputs.
  std::string generated = job.text;
  for (const auto& file : job.written) generated += file->text;
  HeaderSearch search{.folders = compiler.folders,
                      .read = parse_compiler_depfile(try_read_file(depfile).value_or("")),
                      .generated = generated};
  if (search.read.empty()) return {.reliable = false};
  if (!job.quote_folder.empty()) search.folders.insert(search.folders.begin(), job.quote_folder);
  std::erase_if(search.read, [&](const std::string& file) {
    return (job.file.empty() && file == source) || (!job.written.empty() && cache_.owns(file)) ||
           (job.precompiled != nullptr && fs::path(file).stem() == job.precompiled->file->stem());
  });
  const HeaderInputs headers = header_inputs(root_, search);
  Snapshot snapshot = input_cache_.snapshot(headers.inputs);
  if (headers.includes_by_assembler) {
    // Watching slows a compiler, and a launcher may take it elsewhere, so this is a second run.
    InputRecorder recorder(input_cache_, ".");
    run_tool(concat({{compiler.program}, flags, {source, "-c", "-o", scratch_path(".o")}}),
             [&](const Access& access) { recorder.add(access); });
    snapshot.add(recorder.snapshot());
  }
  if (job.precompiled != nullptr) snapshot.add(job.precompiled->snapshot);
  return snapshot;
}

Product Builder::run_compiler(const Key& key, const Compiler& compiler, const CompileJob& job,
                              const fs::path& output) {
  fs::path source = job.file.starts_with('-') ? "./" + job.file : job.file;
  if (job.file.empty()) {
    // In the cache it has the same path on every build, which ccache needs for a hit.
    const fs::path draft = scratch_path(".cpp");
    write_file(draft, job.text);
    source = cache_.put_file(Key("source").add(job.text), draft);
  }
  Texts flags = compile_flags(compiler, job);
  const fs::path written = job.written.empty() ? fs::path() : write_out(job.written);
  if (!written.empty()) flags = concat({search_flags(compiler, written), flags});
  if (find_by(job.written, job.file, &WrittenFile::path) != nullptr) source = written / job.file;
  const fs::path depfile = scratch_path(".d");
  const Texts plain = concat({{compiler.program}, flags, {source}});
  Texts command = concat({plain, {"-c", "-o", output, "-MD"}, depfile_flags(compiler, depfile)});
  if (!compiler.launcher.empty()) {
    const bool is_path = contains(compiler.launcher, '/');
    command.insert(
        command.begin(),
        require_program(is_path ? (root_ / compiler.launcher).string() : compiler.launcher,
                        fs::path(compiler.launcher).filename().string(),
                        "launch the compiler, as `launcher` in book.toml asks"));
  }
  const Outcome outcome = run_tool(command);
  if (!compiler.launcher.empty() && outcome.end == Outcome::End::exited && !outcome.ok() &&
      !contains(outcome.err, " error: ")) {
    throw Fatal("launcher-failed", compiler.launcher + " " + outcome.describe(),
                {repair_utf8(outcome.err.substr(0, outcome.err.find('\n')))});
  }
  if (!outcome.ok() && is_repeatable(outcome) && !fs::exists(depfile)) {
    run_tool(concat({plain, {"-M", "-MG"}, depfile_flags(compiler, depfile)}));
  }
  Snapshot snapshot = snapshot_sources(compiler, job, source, depfile, flags);
  if (!written.empty()) discard(written);

  if (!outcome.ok() && job.precompiled != nullptr &&
      contains_any(outcome.err,
                   {job.precompiled->file->stem().native(), "PCH", "precompiled header"})) {
    CompileJob without = job;
    without.precompiled = nullptr;
    return run_compiler(key, compiler, without, output);
  }
  return keep(key, std::move(snapshot), outcome, output);
}

Product Builder::compile(const Compiler& compiler, const CompileJob& job) {
  const Key key = compile_key(compiler, job);
  if (auto known = find(key)) return *known;
  return run_compiler(key, compiler, job, scratch_path(".o"));
}

std::optional<Product> Builder::find_compiled(const Compiler& compiler, const CompileJob& job) {
  return find(compile_key(compiler, job));
}

std::optional<Product> Builder::find_precompiled(const Compiler& compiler, const CompileJob& job) {
  return find_compiled(compiler, as_precompiled_header(compiler, job));
}

Product Builder::precompile(const Compiler& compiler, const CompileJob& job) {
  if (auto known = find_precompiled(compiler, job)) return *known;
  const CompileJob header = as_precompiled_header(compiler, job);
  return run_compiler(compile_key(compiler, header), compiler, header, scratch_path(".gch"));
}

Product Builder::link(const Compiler& compiler, const LinkJob& job) {
  Key key("link");
  key.add(compiler.identity).add_all(job.arguments).add(job.fast_linker ? "fast" : "");
  key.add(job.may_drop_unused ? "drops" : "");
  Snapshot snapshot;
  Texts objects;
  for (const Product& object : job.objects) {
    key.add(object.id);
    snapshot.add(object.snapshot);
    objects.push_back(*object.file);
  }
  if (auto known = find(key)) return *known;

  const fs::path output = scratch_path("");
  const fs::path depfile = scratch_path(".d");
  Texts command =
      concat({{compiler.program}, compiler.flags, objects, job.arguments, {"-o", output}});
  if (job.lists_inputs) append(command, {"-Xlinker", "--dependency-file=" + depfile.string()});
  Outcome outcome;
  if (job.fast_linker && option_values(command, "-fuse-ld=").empty() && find_program("mold")) {
    outcome = run_tool(concat({command, {"-fuse-ld=mold", "-Wl,--no-fork,--no-threads"}}));
  }
  // The usual linker has the last word, so that no verdict depends on mold being installed.
  if (job.may_drop_unused) command.emplace_back("-Wl,--gc-sections");
  if (!outcome.ok()) outcome = run_tool(command);

  Inputs inputs = library_candidates(command);
  const Texts read = parse_linker_depfile(try_read_file(depfile).value_or(""));
  for (const std::string& file : read) {
    const fs::path path = file;
    const auto is_same = [&](const fs::path& object) {
      return object.filename() == path.filename();
    };
    const bool is_ours = std::ranges::any_of(objects, is_same) ||
                         path.parent_path().filename() == cache_.scratch().filename();
    if (!is_ours) inputs.insert({Input::Kind::file, file});
  }
  snapshot.add(input_cache_.snapshot(inputs));
  // Where a missing library will be installed is not known.
  snapshot.reliable = snapshot.reliable && (job.lists_inputs ? !read.empty() : outcome.ok()) &&
                      !contains(outcome.err, "cannot find");
  for (const std::string& object : objects)
    outcome.err = replace_all(outcome.err, object, "object");
  return keep(key, std::move(snapshot), outcome, output);
}

bool can_precompile(const Compiler& compiler) {
  return compiler.launcher.empty() && option_values(compiler.flags, "-include").empty() &&
         option_values(compiler.flags, "-imacros").empty();
}

Key compile_key(const Compiler& compiler, const CompileJob& job) {
  Key key("compile");
  key.add(compiler.identity).add(job.file).add(job.text).add(job.quote_folder);
  key.add_all(map_each(job.written, &WrittenFile::name));
  return key.add_all(job.flags_before).add_all(job.flags_after);
}

}  // namespace galley
