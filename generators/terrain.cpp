#include "generators/terrain.hpp"

#include <algorithm>
#include <vector>

#include "puzzles/puzzle.hpp"

namespace gridrace::terrain {
namespace {

BitMatrix empty_room(Size size) {
  BitMatrix open(size, true);
  close_border(open);
  return open;
}

bool is_inside(Size size, Point at) { return size.contains(at) && !size.on_border(at); }

// Each cell becomes what most of its 3x3 block is.
BitMatrix smoothed(const BitMatrix& open) {
  const auto [width, height] = open.size();
  BitMatrix result(open.size());
  std::array<std::vector<std::uint8_t>, 3> rows;
  for (auto& row : rows) row.resize(open.bits_per_row());
  std::vector<std::uint8_t> column_sums(open.bits_per_row());
  for (int y = 0; y < height; ++y) {
    spread_to_bytes({open.row(y), open.row(y + 1)}, rows[y % 3].data());
    if (y < 2) continue;
    for (int x = 0; x < width; ++x) column_sums[x] = rows[0][x] + rows[1][x] + rows[2][x];
    std::uint64_t* const words = result.row(y - 1);
    for (int x = 1; x + 1 < width; ++x) {
      words[x / 64] |=
          static_cast<std::uint64_t>(column_sums[x - 1] + column_sums[x] + column_sums[x + 1] >= 5)
          << (x % 64);
    }
  }
  return result;
}

BitMatrix folded(Size size, int corridor, Random& random) {
  BitMatrix open = empty_room(size);
  const int slack = std::max(1, std::min(size.width / 48, 20));
  bool right = true;
  for (int y = corridor + 1; y < size.height - 2; y += corridor + 1, right = !right) {
    fill_inside(open, {0, y}, {size.width, 1}, false);
    const int gap = 1 + random.below(slack);
    fill_inside(open, {right ? size.width - gap - corridor : gap, y}, {corridor, 1}, true);
  }
  return open;
}

}  // namespace

void fill_inside(BitMatrix& open, Point corner, Size extent, bool value) {
  const Point end{std::min(corner.x + extent.width, open.size().width - 1),
                  std::min(corner.y + extent.height, open.size().height - 1)};
  for (int y = std::max(1, corner.y); y < end.y; ++y) {
    for (int x = std::max(1, corner.x); x < end.x; ++x) open.set({x, y}, value);
  }
}

Point random_inner_cell(Size size, Random& random) {
  return {random.between(1, size.width - 2), random.between(1, size.height - 2)};
}

Point random_floor(BitMatrix& open, Random& random) {
  Point at = random_inner_cell(open.size(), random);
  for (int draws = 0; draws < 32 && !open[at]; ++draws) at = random_inner_cell(open.size(), random);
  open.set(at);
  return at;
}

BitMatrix scatter(Size size, double density, Random& random) {
  // Mixing in fair words by the threshold's binary digits, lowest first, gives each bit that probability.
  constexpr int kDigits = 12;
  const auto threshold = static_cast<unsigned>(density * (1 << kDigits));
  BitMatrix open(size, density < 1);
  for (int y = 0; y < size.height; ++y) {
    for (int word = 0; word < open.words_per_row(); ++word) {
      std::uint64_t walls = 0;
      for (int digit = std::countr_zero(threshold); digit < kDigits; ++digit) {
        walls = ((threshold >> digit) & 1) != 0 ? walls | random.bits() : walls & random.bits();
      }
      open.row(y)[word] &= ~walls;
    }
  }
  return open;
}

BitMatrix blocks(Size size, double density, Random& random) {
  BitMatrix open = empty_room(size);
  const int longest = std::clamp(std::min(size.width, size.height) / 6, 2, 60);
  for (auto left = static_cast<std::int64_t>(density * static_cast<double>(size.cells())); left > 0;) {
    const Size extent{random.between(1, longest), random.between(1, longest)};
    fill_inside(open, {random.below(size.width), random.below(size.height)}, extent, false);
    left -= extent.cells();
  }
  return open;
}

BitMatrix caves(Size size, double density, Random& random) {
  BitMatrix open = scatter(size, density, random);
  for (int pass = 0; pass < (size.cells() < 400 ? 1 : 3); ++pass) open = smoothed(open);
  return open;
}

BitMatrix rooms(Size size, double /*density*/, Random& random) {
  BitMatrix open = empty_room(size);
  const int largest = std::clamp(std::min(size.width, size.height) / 4, 3, 32);
  const int pitch = random.between(std::max(2, largest * 2 / 3), largest) + 1;
  const auto door = [&](int from, int side) {
    return random.between(from + 1, std::max(from + 1, std::min(from + pitch, side - 1) - 1));
  };
  for (int y = 0; y < size.height - 1; y += pitch) {
    for (int x = 0; x < size.width - 1; x += pitch) {
      fill_inside(open, {x, y}, {pitch, 1}, false);
      fill_inside(open, {x, y}, {1, pitch}, false);
      fill_inside(open, {door(x, size.width), y}, {1, 1}, true);
      fill_inside(open, {x, door(y, size.height)}, {1, 1}, true);
    }
  }
  return open;
}

BitMatrix maze(Size size, double loops, Random& random) {
  BitMatrix open(size);
  if (size.width < 3 || size.height < 3) return open;
  // The junctions, with a frame that counts as visited.
  const Size junctions{(size.width - 1) / 2 + 2, (size.height - 1) / 2 + 2};
  std::vector<std::uint8_t> fresh(junctions.cells(), 1);
  for_each_border_cell(junctions, [&](Point at) { fresh[junctions.index_of(at)] = 0; });
  const auto cell_of = [](Point junction) { return junction * 2 - Point{1, 1}; };

  Point at = random_inner_cell(junctions, random);
  std::vector<std::uint8_t> trail;
  while (true) {
    fresh[junctions.index_of(at)] = 0;
    open.set(cell_of(at));
    std::array<std::uint8_t, 4> ways{};
    int count = 0;
    for (std::uint8_t move = 0; move < 4; ++move) {
      ways[count] = move;
      count += fresh[junctions.index_of(at + kMoves[move].step)];
    }
    if (count > 0) {
      trail.push_back(ways[random.below(count)]);
      open.set(cell_of(at) + kMoves[trail.back()].step);
      at = at + kMoves[trail.back()].step;
    } else if (trail.empty()) {
      break;
    } else {
      at = at - kMoves[trail.back()].step;
      trail.pop_back();
    }
  }
  for (int y = 1; loops > 0 && y < size.height - 1; ++y) {
    for (int x = 1 + y % 2; x < size.width - 1; x += 2) {
      if (random.chance(loops)) open.set({x, y});
    }
  }
  return open;
}

BitMatrix serpentine(Size size, double /*density*/, Random& random) { return folded(size, 1, random); }

BitMatrix baffles(Size size, double /*density*/, Random& random) {
  return folded(size, random.between(2, std::clamp(size.height / 8, 2, 40)), random);
}

BitMatrix spiral(Size size, double /*density*/, Random& /*random*/) {
  BitMatrix open(size);
  if (size.width < 3 || size.height < 3) return open;
  Point at{1, 1};
  open.set(at);
  Point step{1, 0};
  for (int turns_in_place = 0; turns_in_place < 2;) {
    const Point next = at + step;
    const Point aside{-step.y, step.x};
    if (is_inside(size, next) && !open[next + step] && !open[next + aside] && !open[next - aside]) {
      open.set(at = next);
      turns_in_place = 0;
    } else {
      step = aside;
      ++turns_in_place;
    }
  }
  return open;
}

BitMatrix strips(Size size, double density, Random& random) {
  if (size.height > size.width) return transposed(strips({size.height, size.width}, density, random));
  BitMatrix open = empty_room(size);
  const int spacing = std::clamp(size.width / 2, 2, 400);
  for (int y = random.between(2, 4); y < size.height - 2; y += random.between(2, 4)) {
    fill_inside(open, {0, y}, {size.width, 1}, false);
    for (int x = random.between(1, spacing); x < size.width - 1; x += random.between(2, 2 * spacing))
      open.set({x, y});
  }
  return open;
}

}  // namespace gridrace::terrain
