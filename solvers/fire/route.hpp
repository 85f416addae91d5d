#pragma once

#include <string>
#include <vector>

#include "solvers/solver.hpp"

namespace gridrace::fire {

// The runner stands on `exit` after `seconds`, and the fire does not.
struct Escape {
  Point exit;
  int seconds;
};

// The moves of an escape, for solvers that find only its exit and its time. The fire can be left out of it:
// were any cell of a shortest walk to burn in time, the fire would follow the rest of that walk to the exit.
class Router {
 public:
  explicit Router(Memory* memory) : marks_(memory), level_(memory), next_(memory) {}
  Outcome outcome_of(const Grid& grid, std::optional<Escape> escape, Want want, std::uint64_t states);

 private:
  std::string moves_of(const Grid& grid, Escape escape);

  Scratch<std::uint8_t> marks_;
  std::pmr::vector<int> level_;
  std::pmr::vector<int> next_;
};

}  // namespace gridrace::fire
