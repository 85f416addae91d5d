#include "judge/language.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace gridrace {
namespace {

constexpr std::array<Language, 6> kLanguages{{
    {LanguageId::c, "c", "", ".c", ""},
    {LanguageId::cpp, "cpp", "c++ cxx cc", ".cpp .cc .cxx .c++ .C .CPP", ""},
    {LanguageId::java, "java", "kotlin", ".java .jar", "java kotlin scala", 2, 1, 128},
    {LanguageId::python, "python", "py python3 pypy", ".py", "python pypy", 3, 2, 32},
    {LanguageId::javascript, "javascript", "js node", ".js .cjs .mjs", "node nodejs deno bun", 3, 2, 128},
    {LanguageId::other, "other", "", "", ""},
}};

const Language& language_with(std::string_view Language::* list, std::string_view word) {
  const auto lists_it = [&](const Language& language) {
    return std::ranges::count(split_words(language.*list), word) > 0;
  };
  return *std::find_if(kLanguages.begin(), kLanguages.end() - 1, lists_it);
}

// The words of a script's "#!" line.
std::vector<std::string> interpreter_of(const std::string& path) {
  std::array<char, 256> line{};
  if (fs::is_regular_file(path)) std::ifstream(path).getline(line.data(), line.size());
  if (!std::string_view(line.data()).starts_with("#!")) return {};
  const std::vector<std::string_view> words = split_words(line.data() + 2);
  return {words.begin(), words.end()};
}

}  // namespace

const Language& find_language(std::string_view name) {
  std::vector<std::string> names;
  for (const Language& language : kLanguages) {
    if (language.name == name || std::ranges::count(split_words(language.aliases), name) > 0) return language;
    names.emplace_back(language.name);
  }
  throw InputError(unknown_name("language", name, names));
}

const Language& language_of_source(const std::string& path) {
  return language_with(&Language::extensions, fs::path(path).extension().native());
}

const Language& language_of_command(std::span<const std::string> command) {
  std::vector<std::string> words = interpreter_of(command[0]);
  for (const std::string& argument : command) {
    for (const std::string_view word : split_words(argument))
      words.emplace_back(word);  // as in sh -c "python3 a.py"
  }
  for (const std::string& word : words) {
    std::string name = fs::path(word).filename();
    name.erase(name.find_last_not_of("0123456789.") + 1);
    for (const Language* language : {&language_with(&Language::runtimes, name), &language_of_source(word)}) {
      if (language->id != LanguageId::other) return *language;
    }
  }
  return kLanguages.back();
}

}  // namespace gridrace
