// The full program. A project with variants of its own links this too, through gridrace_add_race().
#include <algorithm>

#include "cli/command.hpp"
#include "cli/guarded.hpp"
#include "solvers/plugin.hpp"

namespace gridrace::cli {
namespace {

std::string overview(const std::string& program) {
  std::string text = concat(
      "Solvers, benchmarks, fuzzers and a stress tester for the fire and marble puzzles.\n\nUsage: ", program,
      " COMMAND [ARGUMENTS]\n\n");
  for (const Command& command : all_commands()) {
    text += concat("  ", command.name, std::string(12 - command.name.size(), ' '), command.summary,
                   "\n                ", program, ' ', command.name, ' ', command.example, '\n');
  }
  return concat(text, "\nEach command has its own --help, and --version says which build this is.\n",
                "Exit codes: 0 all is well, 1 a finding, 2 bad usage or input, 3 could not finish.\n");
}

int dispatch(std::vector<std::string> words) {
  const std::string program = fs::path(words.at(0)).filename();
  if (words.size() == 1) {
    note(overview(program));
    return kExitBadInput;
  }
  if (words[1] == "help" && words.size() > 2) words = {words[0], words[2], "--help"};
  if (words[1] == "--help" || words[1] == "-h" || words[1] == "help") {
    print(overview(program));
    return kExitOk;
  }
  if (words[1] == "--version") {
    const Machine machine = this_machine();
    print(concat("gridrace ", machine.version, " (commit ", machine.commit, ", ", machine.compiler,
                 ", vector target ", machine.vector_target, ")\n"));
    return kExitOk;
  }

  const Command& command = find_named(all_commands(), "command", words[1], &Command::name);
  const std::string name = concat(program, ' ', command.name);
  Session session(name, std::string(command.summary), concat(name, ' ', command.example),
                  {words.begin() + 2, words.end()});
  session.registry = extended(builtin_variants(), added_variants());
  session.program = words[0];
  std::ranges::transform(words, words.begin(), shell_word);
  session.command_line = join(words, " ");
  try {
    return command.run(session);
  } catch (const HelpShown&) {
    return kExitOk;
  }
}

}  // namespace
}  // namespace gridrace::cli

int main(int argc, char** argv) {
  return gridrace::cli::guarded([&] { return gridrace::cli::dispatch({argv, argv + argc}); });
}
