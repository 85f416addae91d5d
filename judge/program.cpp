#include "judge/program.hpp"

#include <algorithm>

#include "judge/source.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gridrace {
namespace {

using Words = std::vector<std::string>;

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

fs::path tool(std::initializer_list<std::string_view> names, std::string_view package) {
  for (const std::string_view name : names) {
    if (std::optional<fs::path> found = find_on_path(name)) return *found;
  }
  throw Unfinished(concat(
      *names.begin(), " is not on the PATH; install it (on Debian or Ubuntu: apt install ", package, ')'));
}

Run run_tool(const Program& program, Words command) {
  Run result = run(
      {.command = std::move(command), .folder = program.home->path(), .environment = program.environment});
  if (result.stop != Stop::none)
    throw Unfinished(result.stop == Stop::interrupt ? "interrupted" : "the compiler did not finish");
  return result;
}

void require_success(const Program& program, const Run& compiler) {
  constexpr std::size_t kShownBytes = 6000;
  if (compiler.succeeded()) return;
  const std::string words = replace_all(compiler.out + compiler.err, program.home->path().native() + '/', "");
  throw InputError(concat(program.label, " does not compile:\n", words.substr(0, kShownBytes)));
}

void make_links(const Program& program, const fs::path& folder) {
  for (const auto& [name, target] : program.links) {
    std::error_code taken;  // the first link of a name wins
    if (name.find('/') != std::string::npos) fs::create_directories((folder / name).parent_path(), taken);
    fs::create_symlink(target, folder / name, taken);
  }
}

void compile_native(Program& program, const std::string& file, const fs::path& origin) {
  const bool is_c = program.language->id == LanguageId::c;
  const fs::path compiler =
      is_c ? tool({"gcc", "clang", "cc"}, "gcc") : tool({"g++", "clang++", "c++"}, "g++");
  const fs::path binary = program.home->path() / "program";
  program.command = {binary};
  std::optional<Run> first;
  // The judges' usual standard first. Linked statically, a small program starts twice as fast.
  Words linking{"-static"};
  for (const std::string& standard :
       is_c ? Words{"gnu11"} : Words{"gnu++17", "gnu++20", "gnu++14", "gnu++2b"}) {
    program.compile = {compiler,  "-std=" + standard, "-w",        "-DONLINE_JUDGE",
                       "-DBOJ",   "-Dscanf_s=scanf",  "-iquote",   origin,
                       "-x",      is_c ? "c" : "c++", "./" + file, "-lm",
                       "-pthread"};
    const auto attempt = [&] {
      return run_tool(program, program.compile + linking + Words{"-O2", "-o", binary});
    };
    Run result = attempt();
    if (!result.succeeded() && result.err.find("cannot find -l") != std::string::npos) {
      linking.clear();
      result = attempt();
    }
    if (result.succeeded()) {
      if (first)
        program.adjustments.push_back(concat("compiled with -std=", standard, ", as it is not C++17"));
      return;
    }
    if (!first) first = std::move(result);
  }
  require_success(program, first.value());
}

Words java_options(std::size_t memory_bytes) {
  const std::size_t megabytes = std::max<std::size_t>(memory_bytes >> 20, 16);
  return {concat("-Xmx", megabytes, 'm'), concat("-Xss", std::min<std::size_t>(megabytes, 1024), 'm'),
          "-XX:+UseSerialGC", "-XX:-UsePerfData"};
}

void compile_java(Program& program, const Source& source, std::size_t memory_bytes) {
  const fs::path javac = tool({"javac"}, "default-jdk-headless");
  const JavaLayout layout = java_layout(source.text);
  const std::string file = layout.file_class + ".java";
  write_file(program.home->path() / file, source.text);
  program.environment.emplace_back("LC_ALL=C.UTF-8");  // for class names that are not ASCII
  require_success(program, run_tool(program, {javac, "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8",
                                              "-nowarn", "-d", "classes", file}));
  if (layout.main_class != "Main") {
    const bool packaged = layout.main_class.find('.') != std::string::npos;
    program.adjustments.push_back(concat("runs the class ", layout.main_class, ", not Main",
                                         packaged ? "; a judge would refuse the package line" : ""));
  }
  program.command = Words{tool({"java"}, "default-jdk-headless")} + java_options(memory_bytes) +
                    Words{"-DONLINE_JUDGE=1", "-cp", program.home->path() / "classes", layout.main_class};
}

void check_python(Program& program, const fs::path& script) {
  program.environment = {"PYTHONDONTWRITEBYTECODE=1", "PYTHONUTF8=1"};
  // It also prints the interpreter itself, since a version manager's shim takes longer to start than Python
  // does.
  constexpr const char* kCheck =
      "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); "
      "print(sys.executable, end='')";
  const Run checked = run_tool(program, {tool({"python3", "python"}, "python3"), "-I", "-c", kCheck, script});
  require_success(program, checked);
  program.command = {checked.out, script};
}

void check_javascript(Program& program, const fs::path& script, std::size_t memory_bytes) {
  const fs::path node = tool({"node", "nodejs"}, "nodejs");
  require_success(program, run_tool(program, {node, "--check", script}));
  program.command = {node, concat("--max-old-space-size=", memory_bytes >> 20),
                     concat("--stack-size=", (memory_bytes >> 10) * 7 / 8), script};
}

bool is_module(std::string_view text) {
  return std::ranges::any_of(split_lines(text), [](std::string_view line) {
    return line.starts_with("import ") || line.starts_with("export ");
  });
}

}  // namespace

Program build_program(const std::string& path, const Language* language, std::size_t memory_bytes) {
  const std::string bytes = read_file(path);
  Program program{.label = path, .language = language != nullptr ? language : &language_of_source(path)};
  if (program.language->id == LanguageId::other || bytes.starts_with("\177ELF")) {
    throw InputError(concat(path,
                            " is not a C, C++, Java, Python or JavaScript source by its name; give --lang, "
                            "or the command that runs it after --"));
  }
  Source source = adapt_source(bytes, program.language->id);
  program.home = std::make_shared<TemporaryFolder>();
  program.adjustments = std::move(source.adjustments);
  // These lead to the streams of whichever process opens them, so they also serve beside the source.
  for (const std::string& name : source.output_files) program.links.emplace_back(name, "/dev/stdout");
  for (const std::string& name : source.input_files + Words{"input.txt"})
    program.links.emplace_back(name, "/dev/stdin");

  const fs::path origin = fs::absolute(path).parent_path();
  const auto copy = [&](const std::string& name) {
    write_file(program.home->path() / name, source.text);
    return program.home->path() / name;
  };
  switch (program.language->id) {
    case LanguageId::java: compile_java(program, source, memory_bytes); break;
    // Under its own name, a script called queue.py would hide that module.
    case LanguageId::python: check_python(program, copy("solution.py")); break;
    case LanguageId::javascript:
      check_javascript(program, copy(is_module(source.text) ? "solution.mjs" : "solution.cjs"), memory_bytes);
      break;
    default: compile_native(program, copy(fs::path(path).filename()).filename(), origin);
  }
  make_links(program, program.home->path());
  return program;
}

Program program_for_command(std::vector<std::string> command, const Language* language,
                            std::size_t memory_bytes) {
  constexpr std::size_t kMostLinks = 256;
  Program program{.label = join(command, " "),
                  .language = language != nullptr ? language : &language_of_command(command)};
  program.home = std::make_shared<TemporaryFolder>();
  program.links.emplace_back("input.txt", "/dev/stdin");
  if (program.language->id == LanguageId::java)
    program.environment.push_back("JDK_JAVA_OPTIONS=" + join(java_options(memory_bytes), " "));

  // A run's folder mirrors this one by links. In a crowded folder, those that the command names come first.
  std::vector<std::pair<bool, fs::path>> entries;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(fs::current_path(), fs::directory_options::skip_permission_denied)) {
    entries.emplace_back(program.label.find(entry.path().stem()) == std::string::npos, entry.path());
  }
  std::ranges::sort(entries);
  entries.resize(std::min(entries.size(), kMostLinks));
  for (const auto& [unnamed, path] : entries) program.links.emplace_back(path.filename(), path);
  for (std::string& word : command) {
    std::error_code not_a_path;
    if (word.find('/') != std::string::npos && fs::exists(word, not_a_path)) word = fs::absolute(word);
  }
  program.command = std::move(command);
  return program;
}

std::optional<Program> build_sanitized(const Program& program) {
  if (program.compile.empty()) return std::nullopt;
  Program checked = program;
  checked.command = {program.home->path() / "sanitized"};
  // Leaks and unaligned reads are no reason for a judge to refuse a program.
  checked.environment = {"ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0:handle_abort=1:color=never",
                         "UBSAN_OPTIONS=color=never"};
  const Words flags{"-O1",
                    "-g",
                    "-fsanitize=address,undefined",
                    "-fno-sanitize=alignment",
                    "-fno-sanitize-recover=all",
                    "-o",
                    checked.command[0]};
  const Run compiler = run({.command = program.compile + flags, .folder = program.home->path()});
  return compiler.succeeded() ? std::optional(checked) : std::nullopt;
}

Run run_on(const Program& program, std::string_view input, const Limits& limits) {
  const TemporaryFolder folder(program.home->path());
  const fs::path input_file = folder.path() / ".gridrace-input";
  write_file(input_file, input);
  make_links(program, folder.path());
  Run result = run({program.command, folder.path(), input_file, program.environment, limits});
  result.err = replace_all(std::move(result.err), program.home->path().native() + '/', "");
  return result;
}

}  // namespace gridrace
