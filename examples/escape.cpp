// A solution to boj5427 that is nearly right. To see how: gridrace stress boj5427 escape.cpp
#include <iostream>
#include <queue>
#include <string>
#include <vector>

namespace {

constexpr int kNever = 1'000'000'000;
using Times = std::vector<std::vector<int>>;

// When something that starts on each `source` gets to each cell, if it may enter a cell up to its `deadline`.
Times spread(const std::vector<std::string>& grid, char source, const Times& deadline) {
  const int height = static_cast<int>(grid.size());
  const int width = static_cast<int>(grid[0].size());
  Times times(height, std::vector<int>(width, kNever));
  std::queue<std::pair<int, int>> queue;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (grid[y][x] != source) continue;
      times[y][x] = 0;
      queue.emplace(y, x);
    }
  }
  for (; !queue.empty(); queue.pop()) {
    const auto [y, x] = queue.front();
    for (const auto& [v, u] : {std::pair(y - 1, x), {y + 1, x}, {y, x - 1}, {y, x + 1}}) {
      if (v < 0 || u < 0 || v >= height || u >= width || grid[v][u] == '#' || times[v][u] != kNever) continue;
      if (times[y][x] + 1 > deadline[v][u]) continue;
      times[v][u] = times[y][x] + 1;
      queue.emplace(v, u);
    }
  }
  return times;
}

}  // namespace

int main() {
  int cases = 0;
  std::cin >> cases;
  for (int width = 0, height = 0; cases-- > 0 && std::cin >> width >> height;) {
    std::vector<std::string> grid(height);
    for (std::string& row : grid) std::cin >> row;
    const Times fire = spread(grid, '*', Times(height, std::vector<int>(width, kNever)));
    const Times runner = spread(grid, '@', fire);
    int best = kNever;
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        if (y == 0 || x == 0 || y == height - 1 || x == width - 1) best = std::min(best, runner[y][x]);
      }
    }
    std::cout << (best == kNever ? "IMPOSSIBLE" : std::to_string(best + 1)) << '\n';
  }
}
