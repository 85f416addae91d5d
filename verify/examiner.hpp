// Runs every variant of a puzzle on a case, compares the answers, and replays each path under the rules.
#pragma once

#include <string>
#include <vector>

#include "solvers/registry.hpp"

namespace gridrace {

struct Dissent {
  std::string variant;
  std::string why;
  Outcome outcome;
};

struct Examination {
  // That of `reference` where it takes the size, and otherwise one that most variants give.
  Outcome accepted;
  std::vector<Dissent> dissents;
  std::vector<bool> answered;  // for each variant
  bool out_of_memory = false;  // for some variant

  const Dissent* dissent_of(std::string_view variant) const;
};

// The same solver objects see every case, so state that one case leaves behind shows in the next.
class Examiner {
 public:
  // `variants` are those of one puzzle, and must outlive the examiner.
  Examiner(const Registry& variants, Memory* memory);

  Examination examine(const Grid& grid);

 private:
  Outcome run(std::size_t variant, const Grid& grid, Want want);

  const Registry& variants_;
  Memory* memory_;
  std::vector<std::unique_ptr<Solver>> solvers_;
};

// Examines the cases in order with fresh solvers, and returns the examination of the last.
Examination examine_last(const Registry& variants, std::span<const Grid> cases,
                         std::size_t max_memory = kDefaultMaxMemory);

}  // namespace gridrace
