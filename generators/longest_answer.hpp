// For fixed terrain, one backward search gives the answer of every start at once. So the search for long
// answers has only to find the terrain.
#pragma once

#include "generators/family.hpp"

namespace gridrace {

namespace fire {
Score longest_answer(Memory* memory);
}
namespace marble {
Score longest_answer(Memory* memory);
}

}  // namespace gridrace
