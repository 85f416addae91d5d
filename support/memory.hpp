// The memory that searches may use, counted and bounded.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory_resource>
#include <type_traits>

namespace gridrace {

using Memory = std::pmr::memory_resource;

inline constexpr std::size_t kDefaultMaxMemory = std::size_t{2} << 30;

// Throws OutOfMemory in place of going past its limit. Threads may share one.
class MemoryBudget final : public Memory {
 public:
  explicit MemoryBudget(std::size_t limit = kDefaultMaxMemory) : limit_(limit) {}
  std::size_t used() const { return used_; }
  std::size_t peak() const { return peak_; }

  void charge(std::size_t bytes);
  void refund(std::size_t bytes) { used_ -= bytes; }

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
  bool do_is_equal(const Memory& other) const noexcept override { return this == &other; }

  std::size_t limit_;
  std::atomic<std::size_t> used_ = 0;
  std::atomic<std::size_t> peak_ = 0;
};

// Counts memory that is held elsewhere, such as a grid's, for as long as it lives.
class Charge {
 public:
  Charge(MemoryBudget& budget, std::size_t bytes) : budget_(budget), bytes_(bytes) { budget.charge(bytes); }
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;
  ~Charge() { budget_.refund(bytes_); }

 private:
  MemoryBudget& budget_;
  std::size_t bytes_;
};

// What is left for searches of a limit on the whole process, after its code, stacks and buffers.
std::size_t search_share(std::size_t max_memory);

// Uninitialised room for a search. Unlike a vector it writes nothing, so pages that a search never
// reaches cost nothing.
template <class T>
  requires std::is_trivially_destructible_v<T>
class Scratch {
 public:
  explicit Scratch(Memory* memory) : memory_(memory) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { release(); }

  // Room for `count` values. If the room has to grow, what it held is lost.
  T* take(std::size_t count) {
    if (count > capacity_) {
      release();
      data_ = static_cast<T*>(memory_->allocate(count * sizeof(T), alignof(T)));
      capacity_ = count;
    }
    return data_;
  }
  T* data() const { return data_; }

 private:
  void release() {
    if (data_ != nullptr) memory_->deallocate(data_, capacity_ * sizeof(T), alignof(T));
    data_ = nullptr;
    capacity_ = 0;
  }

  Memory* memory_;
  T* data_ = nullptr;
  std::size_t capacity_ = 0;
};

}  // namespace gridrace
