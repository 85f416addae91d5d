#include "support/memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <new>

#include "support/error.hpp"

namespace gridrace {
namespace {

constexpr std::size_t kAllocatorOverhead = 16;
// Blocks this large go straight to the kernel: freeing them then really shrinks the process, and huge
// pages spare most of the faults and TLB misses.
constexpr std::size_t kMappedFrom = std::size_t{4} << 20;

void* map_block(std::size_t bytes) {
  void* block = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) return nullptr;
  ::madvise(block, bytes, MADV_HUGEPAGE);
  return block;
}

}  // namespace

void MemoryBudget::charge(std::size_t bytes) {
  const std::size_t used = used_ += bytes;
  if (used > limit_) {
    refund(bytes);
    throw OutOfMemory("the search needs more memory than --max-memory allows");
  }
  for (std::size_t peak = peak_; peak < used && !peak_.compare_exchange_weak(peak, used);) {
  }
}

void* MemoryBudget::do_allocate(std::size_t bytes, std::size_t alignment) {
  charge(bytes + kAllocatorOverhead);
  void* block = bytes >= kMappedFrom ? map_block(bytes)
                                     : ::operator new(bytes, std::align_val_t{alignment}, std::nothrow);
  if (block != nullptr) return block;
  refund(bytes + kAllocatorOverhead);
  throw OutOfMemory("the search needs more memory than the system gives");
}

void MemoryBudget::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
  if (bytes >= kMappedFrom) {
    ::munmap(block, bytes);
  } else {
    ::operator delete(block, std::align_val_t{alignment});
  }
  refund(bytes + kAllocatorOverhead);
}

std::size_t search_share(std::size_t max_memory) {
  return max_memory - std::min(max_memory / 2, (std::size_t{8} << 20) + max_memory / 32);
}

}  // namespace gridrace
