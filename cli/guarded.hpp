#pragma once

#include <exception>
#include <new>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace gridrace::cli {

// Runs a command, and turns whatever it throws into a message and an exit code.
template <class Command>
int guarded(Command command) noexcept {
  const auto fail = [](int code, const char* message) {
    note(concat("gridrace: ", message));
    return code;
  };
  try {
    return command();
  } catch (const InputError& error) {
    return fail(kExitBadInput, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kExitUnfinished, "out of memory");
  } catch (const std::exception& error) {
    return fail(kExitUnfinished, error.what());
  }
}

}  // namespace gridrace::cli
