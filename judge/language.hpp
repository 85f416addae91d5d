#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gridrace {

enum class LanguageId : std::uint8_t { c, cpp, java, python, javascript, other };

struct Language {
  LanguageId id;
  std::string_view name;     // for --lang
  std::string_view aliases;  // these three are lists of words
  std::string_view extensions;
  std::string_view runtimes;  // commands that give the language away, with or without a version

  // What judges allow on top of a problem's limits.
  double time_factor = 1;
  double extra_seconds = 0;
  int extra_megabytes = 0;  // for the runtime itself
};

// Throws InputError.
const Language& find_language(std::string_view name);
// These two give "other" if nothing gives the language away.
const Language& language_of_source(const std::string& path);
const Language& language_of_command(std::span<const std::string> command);

}  // namespace gridrace
