#include "solvers/plugin.hpp"

gridrace::Registry gridrace::added_variants() { return {}; }
