#pragma once

#include <vector>

#include "puzzles/puzzle.hpp"

namespace gridrace {

// Every legal instance whose width and height are at most those given, numbered from 0.
class AllGrids {
 public:
  // Throws InputError if there are more than could ever be checked.
  AllGrids(const Puzzle& puzzle, Size largest);

  std::uint64_t count() const { return count_; }
  Grid operator[](std::uint64_t number) const;

 private:
  const Puzzle& puzzle_;
  std::vector<std::pair<Size, std::uint64_t>> sizes_;  // with the number of grids of each
  std::uint64_t count_ = 0;
};

}  // namespace gridrace
