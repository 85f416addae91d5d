// Takes code as people keep it. All of this works on a copy, and keeps the line numbers.
#pragma once

#include <string>
#include <vector>

#include "judge/language.hpp"

namespace gridrace {

struct Source {
  std::string text;  // UTF-8
  // Relative names that the program opens in place of its standard input and output.
  std::vector<std::string> input_files;
  std::vector<std::string> output_files;
  std::vector<std::string> adjustments;  // one line for each thing that was changed or arranged
};

Source adapt_source(std::string_view bytes, LanguageId language);

struct JavaLayout {
  std::string file_class = "Main";  // javac wants the file named for its public class
  std::string main_class = "Main";  // with its package
};

JavaLayout java_layout(std::string_view text);

}  // namespace gridrace
