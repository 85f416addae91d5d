#include "generators/records.hpp"

#include "puzzles/marble.hpp"
#include "puzzles/reader.hpp"

namespace gridrace {

Grid RecordBoard::grid() const {
  return read_cases(main_problem(*puzzle), TextSource::from_text(text)).at(0);
}

std::span<const RecordBoard> record_boards() { return {}; }

}  // namespace gridrace
