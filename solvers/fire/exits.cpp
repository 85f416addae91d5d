#include "solvers/fire/exits.hpp"

#include <algorithm>

#include "solvers/fire/wave_kernel.hpp"

namespace gridrace::fire {
namespace {

using wave::kTileSide;

constexpr int kFar = 1 << 29;

int gap(int tile, int cell) {
  return std::max({0, tile * kTileSide - cell, cell - (tile + 1) * kTileSide + 1});
}

}  // namespace

void Exits::find(const Grid& grid) {
  size_ = grid.size();
  cells_.clear();
  for_each_border_cell(size_, [&](Point at) {
    if (grid.open[at] && !grid.crowd[at]) cells_.push_back(at);
  });
  measure_gaps();
}

void Exits::measure_gaps() {
  const int columns = (size_.width + kTileSide - 1) / kTileSide;
  const int rows = (size_.height + kTileSide - 1) / kTileSide;
  first_gap_ = {0, columns, 2 * columns, 2 * columns + rows};
  // A sweep each way carries the nearest exit so far past the tiles that have none.
  gaps_.assign(std::size_t{2} * (columns + rows), kFar);
  for (const Point exit : cells_) {
    const int side = exit.y == 0 ? 0 : exit.y == size_.height - 1 ? 1 : exit.x == 0 ? 2 : 3;
    const int along = side < 2 ? exit.x : exit.y;
    int* const gaps = &gaps_[first_gap_[side]];
    const int own = along / kTileSide;
    for (int tile = std::max(0, own - 1); tile <= std::min(own + 1, (side < 2 ? columns : rows) - 1);
         ++tile) {
      gaps[tile] = std::min(gaps[tile], gap(tile, along));
    }
  }
  for (int side = 0; side < 4; ++side) {
    const std::span gaps(&gaps_[first_gap_[side]], side < 2 ? columns : rows);
    const auto carry = [](int from, int& to) { to = from == 0 ? to : std::min(to, from + kTileSide); };
    for (std::size_t i = 1; i < gaps.size(); ++i) carry(gaps[i - 1], gaps[i]);
    for (std::size_t i = gaps.size() - 1; i > 0; --i) carry(gaps[i], gaps[i - 1]);
  }
}

int Exits::steps_from_tile(Point tile) const {
  return std::min({gap(tile.y, 0) + gaps_[first_gap_[0] + tile.x],
                   gap(tile.y, size_.height - 1) + gaps_[first_gap_[1] + tile.x],
                   gap(tile.x, 0) + gaps_[first_gap_[2] + tile.y],
                   gap(tile.x, size_.width - 1) + gaps_[first_gap_[3] + tile.y]});
}

}  // namespace gridrace::fire
