#include "support/deadline.hpp"

#include <atomic>
#include <csignal>

namespace gridrace {
namespace {

std::atomic<bool> signalled = false;

}  // namespace

void catch_interrupts() {
  struct sigaction action{};
  action.sa_flags = SA_RESTART;
  action.sa_handler = [](int) { signalled = true; };
  for (const int signal : {SIGINT, SIGTERM}) ::sigaction(signal, &action, nullptr);
  struct sigaction hangup{};
  ::sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) ::sigaction(SIGHUP, &action, nullptr);  // nohup keeps its effect
  // A handler, unlike SIG_IGN, is not inherited by the programs that we start.
  action.sa_handler = [](int) {};
  ::sigaction(SIGPIPE, &action, nullptr);
}

bool interrupted() { return signalled; }

}  // namespace gridrace
